"""Commands that need no club: they open no data and never load Django."""
