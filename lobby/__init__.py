"""Getting people to a table."""
