"""Stretches of history: tonight, a season, all time."""

from dataclasses import dataclass
from datetime import datetime, time, timedelta, tzinfo

from django.utils import timezone

from club.standings.models import Season
from game.matches.results import sequence_before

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


def tonight(zone: tzinfo) -> Period:
    return Period(sequence_before(evening_began(zone)))


def of_season(season: Season) -> Period:
    return Period(season.after_sequence, season.last_sequence)
