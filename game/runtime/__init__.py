"""What every app stands on. It knows nothing of cards, and imports nothing else of the club."""
