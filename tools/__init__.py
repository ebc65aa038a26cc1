"""Commands for the developers of a checkout: the lock file, Wine, screenshots and translations."""
