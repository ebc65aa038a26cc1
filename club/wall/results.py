from datetime import datetime
from typing import NamedTuple

from django.db.models import Prefetch

from game.engine import Rules, durak
from game.models import Match, Seat

SHOWN = 4


class Result(NamedTuple):
    match_id: int
    ended_at: datetime | None
    winners: list[Seat]  # More than one if the first place is shared.
    durak: Seat | None
    rules: Rules


def latest_results() -> list[Result]:
    """The last matches between people, newest first."""
    finished = Match.objects.filter(status=Match.Status.FINISHED).exclude(kind=Match.Kind.PRACTICE)
    seats = Prefetch("seats", Seat.objects.select_related("player"))
    latest = finished.defer("deal").order_by("-sequence").prefetch_related(seats)[:SHOWN]
    return [_result(match) for match in latest]


def _result(match: Match) -> Result:
    seats = list(match.seats.all())
    last = durak([seat.place for seat in seats])
    winners = [seat for seat in seats if seat.place == 1]
    return Result(
        match.pk, match.ended_at, winners, None if last is None else seats[last], match.rules
    )
