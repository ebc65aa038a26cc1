"""Entering and changing results: every way to do so, and the one door that they all take."""
