"""The club: its server, members, standings and nights."""
