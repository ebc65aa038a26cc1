"""Players in from spreadsheets, and results out."""
