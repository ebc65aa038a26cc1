"""Players: joining, signing in and accounts."""
