"""Hints, and reviews of finished matches."""
