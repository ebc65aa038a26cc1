"""Stretches of history: tonight, a season, all time."""

from dataclasses import dataclass
from datetime import datetime, tzinfo

from django.utils import timezone

from club.standings import days
from club.standings.models import Season
from game.matches.results import sequence_before


@dataclass(frozen=True, slots=True)
class Period:
    """The matches with a sequence number above `after`, up to `last` if it has ended."""

    after: int = 0
    last: int | None = None


def evening_began(zone: tzinfo) -> datetime:
    with timezone.override(zone):
        return days.beginning_of(days.today())


def tonight(zone: tzinfo) -> Period:
    return Period(sequence_before(evening_began(zone)))


def of_season(season: Season) -> Period:
    return Period(season.after_sequence, season.last_sequence)
