"""Storing the results of matches played with real cards. Call each inside `exclusive()`."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta

from django.db import connection
from django.utils import timezone

from game.engine import Rules
from game.matches import order
from game.models import Match, Seat
from game.signals import club_rules

Places = Mapping[int, int]  # Each player's place, in the order of their seats.


def places_from(finishing: Sequence[float]) -> list[int]:
    """Turn ranks into places. Equal ones share a place: 1, 2, 2, 3 gives 1, 2, 2, 4."""
    return [1 + sum(other < own for other in finishing) for own in finishing]


def record_result(
    places: Places,
    rules: Rules | None = None,
    *,
    rated: bool = True,
    at: datetime | None = None,
    before: int | None = None,
) -> Match:
    """Store a result that ended now, or `at` an earlier moment.

    It comes after the other results up to that moment, or else just `before` a sequence number.
    """
    now = timezone.now()
    at = at and min(at, now)
    [sequence] = order.make_room(1, before or (_first_after(at) if at else None))
    match = Match.objects.create(
        kind=Match.Kind.REAL_CARDS if rated else Match.Kind.REAL_UNRATED,
        status=Match.Status.FINISHED,
        size=len(places),
        rules_key=(rules or club_rules()).key,
        started_at=at or now,
        ended_at=at or now,
        sequence=sequence,
    )
    _seat(match, places)
    return match


def correct_result(match: Match, places: Places) -> None:
    """Replace the players and places. A new player takes the seat of one who is taken out."""
    before = list(match.seats.values_list("player", flat=True))
    new = (player for player in places if player not in before)
    seated = [player if player in places else next(new, None) for player in before]
    reseat(match, {player: places[player] for player in [*filter(None, seated), *new]})


def reseat(match: Match, places: Places) -> None:
    match.seats.all().delete()
    _seat(match, places)
    match.size = len(places)
    match.save(update_fields=["size"])


def move_results(match_ids: Sequence[int], at: datetime) -> None:
    """Date entered results to that moment, in this order and after the others up to it."""
    moved = Match.objects.filter(pk__in=match_ids)
    moved.update(sequence=None, started_at=at, ended_at=at)
    numbers = order.make_room(len(match_ids), _first_after(at))
    with connection.cursor() as cursor:  # The ORM's bulk update is slow, and moves wait.
        rows = list(zip(numbers, match_ids, strict=True))
        cursor.executemany("UPDATE game_match SET sequence = %s WHERE id = %s", rows)


def _first_after(moment: datetime) -> int:
    return order.first_since(moment + timedelta.resolution)


def _seat(match: Match, places: Places) -> None:
    if not 2 <= len(places) <= 4 or [*places.values()] != places_from([*places.values()]):
        raise ValueError(f"These are not the places of one match: {places}.")
    Seat.objects.bulk_create(
        Seat(match=match, number=number, player_id=player_id, place=place)
        for number, (player_id, place) in enumerate(places.items())
    )
