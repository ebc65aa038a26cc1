class Trouble(Exception):
    """Ends a command. The message says what is wrong and what to do, and is shown as it is."""
