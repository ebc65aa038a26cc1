"""What a running server would add to a database test: the time, the news and housekeeping."""

import time

from game.signals import housekeeping


class ClubProcess:
    """The `club_process` fixture switches it on, and the test's transactions really commit."""

    def reset(self):
        self.offsets = [0.0, 0.0]
        self.topics = set()
        self._housekeeping_due = False

    def hear(self, kind, *arguments):
        self._housekeeping_due |= kind == "housekeeping"
        if kind == "topics":
            self.topics.update(*arguments)

    def settle(self):
        """Keep house for as long as a commit asks for it."""
        while self._housekeeping_due:
            self._housekeeping_due = False
            housekeeping.send(None)

    def let_pass(self, seconds):
        self.offsets[0] += seconds
        self._housekeeping_due = True
        self.settle()

    def set_clock(self, moment):
        self.offsets[1] += moment.timestamp() - time.time()


process = ClubProcess()
