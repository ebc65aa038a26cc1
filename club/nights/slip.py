"""The deals that a table with real cards plays, given who stays for how many. Pure."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class PlannedDeal(NamedTuple):
    starter: int
    players: list[int]


def deals_to_come(
    stays_for: Mapping[int, int | None], started: Sequence[int], planned: int
) -> list[PlannedDeal]:
    """The deals after those that were `started` by these players. Everyone starts one at most.

    `stays_for` has the players in their seating order, with None for one who stays to the end.
    """
    starters, deals = list(started), []
    for number in range(len(started) + 1, planned + 1):
        players = [each for each, last in stays_for.items() if last is None or number <= last]
        starter = next((each for each in players if each not in starters), None)
        if starter is None or len(players) < 2:
            break
        starters.append(starter)
        deals.append(PlannedDeal(starter, players))
    return deals
