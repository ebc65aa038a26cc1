"""How the apps above hear from `game`."""

from collections.abc import Sequence
from typing import NamedTuple

from django.dispatch import Signal


class Result(NamedTuple):
    kind: str
    sequence: int
    player_ids: Sequence[int | None]  # By seat; None for a computer player.
    places: Sequence[int]


# Sent with a `result` inside the transaction that stores it, so what a receiver writes is stored
# exactly once. Other tables wait meanwhile: keep receivers short.
match_finishing = Signal()

# Sent on a background thread in one process of the club: at start-up, every few seconds, and
# soon after a seat becomes free. Receivers look in the database for what is due, so that work
# which a crash interrupted is simply found again.
housekeeping = Signal()
