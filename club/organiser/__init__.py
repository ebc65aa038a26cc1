"""The organiser's page and the admin site."""
