"""Pairing players by the night's results so far, and seating them."""

import random
from collections.abc import Callable, Iterable
from itertools import count

from django.utils import timezone

from club.nights.attendance import announce, without_phones
from club.nights.models import Chair, Night, NightTable
from club.nights.round_time import start_time
from club.nights.scores import standings_of, table_results
from club.nights.tables import deal_first_matches
from club.scoring.pairing import pair
from club.scoring.points import TableResult
from game.runtime import news
from game.runtime.locking import exclusive
from lobby.seating import leave_tables


def seat(night: Night, number: int, players: Callable[[], set[int]], rng: random.Random) -> None:
    # Moves wait for the lock, so the search runs before it, and again only if the players changed.
    expected = players()
    planned = night.rounds_planned
    seating = _pair(night, number, expected, rng)
    with exclusive():
        if (actual := players()) != expected or night.rounds_planned != planned:
            seating = _pair(night, number, actual, rng)
        afresh = {"ended_at": None, "is_final": number > night.rounds_planned}
        begins = not night.rounds.filter(number=number, ended_at=None).exists()
        current, _ = night.rounds.update_or_create(number=number, defaults=afresh)
        if begins:  # Otherwise latecomers join it.
            night.rounds.filter(number=number).update(started_at=timezone.now())
            start_time(current)
        need_cards = actual if night.real_cards else without_phones(actual)
        taken = set(current.tables.values_list("number", flat=True))
        numbers = (free for free in count(1) if free not in taken)
        tables = NightTable.objects.bulk_create(
            NightTable(
                round=current,
                number=next(numbers),
                deals_planned=len(order) if night.full_rotation else 1,
                real_cards=not need_cards.isdisjoint(order),
            )
            for order in seating
        )
        Chair.objects.bulk_create(
            Chair(table=table, position=position, player_id=player_id)
            for table, order in zip(tables, seating, strict=True)
            for position, player_id in enumerate(order)
        )
        leave_tables(*(each for order in seating if need_cards & set(order) for each in order))
    deal_first_matches(night, list(zip(tables, seating, strict=True)))
    announce()  # Only now: the pages that were waiting have their match, and need not ask.
    if current.time_ends_at:
        news.changed("round-time")


def _pair(night: Night, number: int, players: set[int], rng: random.Random) -> list[list[int]]:
    if number > night.rounds_planned:
        return [rng.sample(sorted(players), len(players))]
    results = table_results(night).values()
    earlier = _who_met(results)
    standing = None
    if night.by_standing and earlier:
        standing = {row.player: row.points for row in standings_of(night).rows}
    gathered = set() if night.real_cards else without_phones(players)
    before = Night.objects.filter(pk__lt=night.pk, from_totals=False).last() if gathered else None
    last_night = _who_met(table_results(before).values()) if before else []
    return pair(players, night.table_size, earlier, rng, standing, gathered, last_night)


def _who_met(results: Iterable[TableResult]) -> list[list[int]]:
    return [sorted(set[int]().union(*table.deals)) for table in results if table.deals]
