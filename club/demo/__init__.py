"""An invented club to look around in."""
