"""Who gets which seat. Seats are not equal, so the order is drawn and then moves round."""

import random
from collections.abc import Sequence
from typing import TypeVar

from game.models import Match
from lobby.models import Chair, Table

T = TypeVar("T")


def drawn(occupants: Sequence[T]) -> list[T]:
    return random.SystemRandom().sample(occupants, len(occupants))


def next_order(table: Table, chairs: Sequence[Chair]) -> tuple[list[Chair], int]:
    """The chairs in seat order for the next match, and the table's `rotations` with it.

    The same company moves round by one seat until each has had every seat; then it draws again.
    """
    last = table.match
    if last is None or {chair.last_seat for chair in chairs} != set(range(last.size)):
        return drawn(chairs), 0
    before = sorted(chairs, key=lambda chair: chair.last_seat or 0)
    if last.status == Match.Status.ABORTED:
        return before, table.rotations
    if table.rotations + 1 == len(chairs):
        return drawn(chairs), 0
    return [*before[1:], before[0]], table.rotations + 1
