"""How the standings hear from the apps above."""

from datetime import date
from typing import Any, NamedTuple

from django.dispatch import Signal

from club.standings.leaderboard import Line


class NightInPlay(NamedTuple):
    title: str
    day: date
    path: str
    topics: str  # Those that announce a change to its lines.
    lines: list[Line]  # Ranked. Their ratings are filled in here.


# A receiver answers with a NightInPlay while a club night is on, and otherwise with None.
tonight_wanted = Signal()


def night_in_play() -> NightInPlay | None:
    answers: list[tuple[Any, Any]] = tonight_wanted.send(None)
    return next((night for _, night in answers if night), None)
