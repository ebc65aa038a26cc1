"""Ratings, the leaderboard, seasons and profiles."""
