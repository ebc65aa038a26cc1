"""Points, ranks, leagues and pairing. Pure: no database and no clock."""
