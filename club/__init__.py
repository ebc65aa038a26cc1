"""The club: its server, members, standings and nights."""

__version__ = "2.0.0"
