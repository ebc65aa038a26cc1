"""The display for a projector."""
