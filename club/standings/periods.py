"""Stretches of history: tonight, a season, all time."""

from dataclasses import dataclass
from datetime import datetime, time, timedelta, tzinfo

from django.utils import timezone

from club.standings.models import Season
from club.standings.recount import latest_sequence
from game.models import Match

# An evening runs past midnight.
DAY_BEGINS = time(6)


@dataclass(frozen=True, slots=True)
class Period:
    """The matches with a sequence number above `after`, up to `last` if it has ended."""

    after: int = 0
    last: int | None = None


def evening_began(zone: tzinfo) -> datetime:
    now = timezone.localtime(timezone=zone)
    day = now.date() if now.time() >= DAY_BEGINS else now.date() - timedelta(days=1)
    return datetime.combine(day, DAY_BEGINS, zone)


def sequence_before(moment: datetime) -> int:
    """The number of the last match to finish before the moment."""
    # A match dated in the future was played while the laptop's clock was wrong.
    since = Match.objects.filter(ended_at__range=(moment, timezone.now()), sequence__isnull=False)
    first = since.order_by("ended_at", "pk").values_list("sequence", flat=True).first()
    return first - 1 if first else latest_sequence()


def tonight(zone: tzinfo) -> Period:
    return Period(sequence_before(evening_began(zone)))


def of_season(season: Season) -> Period:
    return Period(season.after_sequence, season.last_sequence)
