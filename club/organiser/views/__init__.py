"""The organiser's pages, made for a phone."""
