"""Hints, reviews of finished matches, and each member's mistakes to try again."""
