"""Builds the downloads: the program with a Python of its own, for Windows and both kinds of Mac."""
