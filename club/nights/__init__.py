"""Club nights: check-in, pairing and points."""
