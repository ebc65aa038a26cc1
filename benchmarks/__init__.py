"""Measurements and long checks. They run from a checkout, on loopback only."""
