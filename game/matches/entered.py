"""Results of matches played with real cards: entering them, and putting them right."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from game.matches import results
from game.models import Match, Seat
from game.runtime.locking import exclusive
from game.runtime.refused import Refused
from game.signals import result_backdated, result_lifted


def places_from(order: Sequence[int]) -> list[int]:
    """Lower numbers finished first, and equal ones share a place: 1, 2, 2, 3 gives 1, 2, 2, 4."""
    return [1 + sum(other < own for other in order) for own in order]


def record_result(
    player_ids: Sequence[int],
    places: Sequence[int],
    *,
    rated: bool = True,
    at: datetime | None = None,
) -> Match:
    """Store a result. With `at`, it counts as if it had been entered at that earlier moment."""
    _check(player_ids, places)
    if at and at > timezone.now():
        raise ValueError(f"A result cannot lie in the future: {at}.")
    kind = Match.Kind.REAL_CARDS if rated else Match.Kind.REAL_UNRATED
    with exclusive():
        match = Match.objects.create(kind=kind, size=len(places), started_at=at or timezone.now())
        if at:
            _seat(match, player_ids, places)
            match.status = Match.Status.FINISHED
            _end_in_the_past(match, at)
        else:
            _seat(match, player_ids, [None] * len(places))
            results.store_places(match.pk, places)
    match.refresh_from_db()
    return match


def correct_result(match_id: int, player_ids: Sequence[int], places: Sequence[int]) -> bool:
    """Replace the players and places, and nothing else. False if they were like that already."""
    _check(player_ids, places)
    with exclusive():
        match = Match.objects.get(pk=match_id)
        require_correctable(match)
        before = dict(match.seats.values_list("player", "place"))
        after = dict(zip(player_ids, places, strict=True))
        if before == after:
            return False
        seated = _keeping_seats(list(before), player_ids)
        match.seats.all().delete()
        _seat(match, seated, [after[player_id] for player_id in seated])
        match.size = len(places)
        match.save(update_fields=["size"])
        results.announce_change(match)
        results.announce_seats(match.pk, before)
    return True


def move_result(match_id: int, at: datetime) -> None:
    """Date an entered result, even a void one, to that moment, which is not in the future."""
    with exclusive():
        match = Match.objects.get(pk=match_id)
        Match.objects.filter(pk=match_id).update(sequence=None)
        _renumber(after=match.sequence or 0, by=-1)
        result_lifted.send(Match, sequence=match.sequence)
        match.started_at = at
        _end_in_the_past(match, at)


def require_correctable(match: Match) -> None:
    if not match.was_entered:
        raise Refused(
            "not_entered", _("A match played on phones cannot be corrected. An admin can void it.")
        )
    if match.status != Match.Status.FINISHED:
        raise Refused("void", _("This match is void, so there is nothing to correct."))


def _check(player_ids: Sequence[int], places: Sequence[int]) -> None:
    if not 2 <= len(set(player_ids)) == len(player_ids) == len(places) <= 4:
        raise ValueError("A result needs two to four different players, each with a place.")
    if list(places) != places_from(places):
        raise ValueError(f"These are not the places of one match: {list(places)}.")


def _keeping_seats(before: Sequence[int], after: Sequence[int]) -> list[int]:
    """The first seat says who started, so a new player takes the seat of one who is taken out."""
    new = (player_id for player_id in after if player_id not in before)
    seated = [player_id if player_id in after else next(new, None) for player_id in before]
    return [*filter(None, seated), *new]


def _seat(match: Match, player_ids: Sequence[int], places: Sequence[int | None]) -> None:
    Seat.objects.bulk_create(
        Seat(match=match, number=number, player_id=player_id, place=place)
        for number, (player_id, place) in enumerate(zip(player_ids, places, strict=True))
    )


def _end_in_the_past(match: Match, at: datetime) -> None:
    # Results with the same moment stay in the order of entering.
    before = results.sequence_before(at + timedelta.resolution)
    _renumber(after=before, by=1)
    match.ended_at, match.sequence = at, before + 1
    match.save()
    result_backdated.send(Match, sequence=match.sequence, at=at)
    results.announce_seats(match.pk, match.seats.values_list("player", flat=True))


def _renumber(after: int, by: int) -> None:
    # The numbers are unique after every single row, so they move by way of unused ones.
    unused = results.latest_sequence() + 1
    Match.objects.filter(sequence__gt=after).update(sequence=F("sequence") + unused)
    Match.objects.filter(sequence__gt=unused).update(sequence=F("sequence") - unused + by)
