class Trouble(Exception):
    """Ends a command. The message says what is wrong and what to do, and is shown as it is."""


class Undecided(Trouble):
    """A trouble that the window asks about. Its advice is for a terminal, and may be a command."""

    def __init__(self, finding: str, advice: str) -> None:
        super().__init__(f"{finding} {advice}")
        self.finding = finding
