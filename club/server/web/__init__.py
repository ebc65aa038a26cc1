"""What stands between a connection and a view: guards, limits and static files."""
