"""Running the club: settings, routes, the web server and its guards, backups."""
