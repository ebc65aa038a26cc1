"""Tries the Windows download under Wine."""
