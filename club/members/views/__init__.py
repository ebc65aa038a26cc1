"""The pages for joining, signing in and one's own account."""
