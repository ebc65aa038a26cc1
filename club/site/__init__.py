"""What every page shares: the club's settings, the action log, the site-wide socket."""
