"""Places and results: the one routine that finishes a match."""

from collections.abc import Iterable, Sequence

from django.db.models import Max
from django.utils import timezone

from game import news
from game.models import Match, Seat
from game.signals import match_finishing


def store_places(match_id: int, places: Sequence[int | None]) -> None:
    """Free the seats that now have a place, and finish the match if all have one.

    Call it inside `exclusive()`, which keeps the finishing order the same as the order of commits.
    """
    seats = list(Seat.objects.filter(match_id=match_id))
    for seat, place in zip(seats, places, strict=True):
        if seat.place != place:
            seat.place, seat.playing = place, False
            Seat.objects.filter(pk=seat.pk).update(place=place, playing=False)
    if None not in places:
        _finish(Match.objects.get(pk=match_id), seats)
    announce_seats(match_id, (seat.player_id for seat in seats))


def announce_seats(match_id: int, player_ids: Iterable[int | None]) -> None:
    """Tell the pages that show who plays where."""
    personal = (f"player:{player_id}" for player_id in player_ids if player_id)
    news.changed("lobby", f"match:{match_id}", *personal)
    news.housekeeping_due()


def _finish(match: Match, seats: list[Seat]) -> None:
    match.status = Match.Status.FINISHED
    match.ended_at = timezone.now()
    match.sequence = (Match.objects.aggregate(last=Max("sequence"))["last"] or 0) + 1
    match.save(update_fields=["status", "ended_at", "sequence"])
    match_finishing.send(Match, match=match, seats=seats)
    news.changed("results")
