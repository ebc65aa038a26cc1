"""Pairing players by the night's results so far, and seating them."""

import random
from collections.abc import Callable
from itertools import count

from club.nights import points
from club.nights.attendance import announce
from club.nights.models import Chair, Night, NightTable
from club.nights.pairing import pair
from club.nights.results import table_results
from club.nights.tables import deal_first_matches
from game.runtime.locking import exclusive


def seat(night: Night, number: int, players: Callable[[], set[int]]) -> None:
    # Moves wait for the lock, so the search runs before it, and again only if the players changed.
    expected = players()
    seating = _pair(night, expected)
    with exclusive():
        if (actual := players()) != expected:
            seating = _pair(night, actual)
        current, _ = night.rounds.update_or_create(number=number, defaults={"ended_at": None})
        taken = set(current.tables.values_list("number", flat=True))
        numbers = (free for free in count(1) if free not in taken)
        tables = NightTable.objects.bulk_create(
            NightTable(
                round=current,
                number=next(numbers),
                deals_planned=len(order) if night.full_rotation else 1,
            )
            for order in seating
        )
        Chair.objects.bulk_create(
            Chair(table=table, position=position, player_id=player_id)
            for table, order in zip(tables, seating, strict=True)
            for position, player_id in enumerate(order)
        )
    deal_first_matches(night, list(zip(tables, seating, strict=True)))
    announce()  # Only now: the pages that were waiting have their match, and need not ask.


def _pair(night: Night, players: set[int]) -> list[list[int]]:
    results = table_results(night)
    earlier = [sorted(set[int]().union(*table.deals)) for table in results if table.deals]
    standing = None
    if night.by_standing and earlier:
        standing = {line.player: line.points for line in points.standings(results)}
    return pair(players, night.table_size, earlier, random.Random(), standing)
