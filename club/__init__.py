"""The club: its server, members, standings and nights."""

__version__ = "1.1.0"
