"""An invented club to look around in."""

# More than any of its nights has, so that casual matches are left.
MATCHES_FOR_A_NIGHT = 65
