"""The club's people as one list, sorted and filtered."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.utils import timezone

from club.members.models import Player
from club.standings import leaderboard, visits
from club.standings.models import Season


@dataclass(slots=True)
class Listed:
    pk: int
    membership: str
    rating: int | None
    last_came: date | None
    nights: int
    player: Player | None = None  # Loaded only for the page that is shown.


# The list comes by name and sorting is stable, so that orders equal rows.
ORDERS: dict[str, Callable[[Listed], Any]] = {
    "name": lambda each: 0,
    "status": lambda each: Player.Membership.values.index(each.membership),
    "rating": lambda each: -(each.rating or 0),
    "came": lambda each: -(each.last_came or date.min).toordinal(),
    "nights": lambda each: -each.nights,
}
FILTERS: dict[str, dict[str, Any]] = {
    **{each: {"membership": each} for each in Player.Membership.values},
    "staff": {"is_staff": True},
    "suspended": {"is_active": False},
    "more_time": {"more_time": True},
}


def people(search: str, status: str, absent_since: date | None, sort: str) -> list[Listed]:
    """List the people that the filters leave.

    `sort` is a key of ORDERS, with a minus to turn it round.
    """
    chosen = Player.objects.filter(erased=False, **FILTERS.get(status, {})).matching(search)
    ratings, came = leaderboard.ratings(), visits.last_came()
    nights = visits.nights_in(Season.running())
    rows = [
        Listed(pk, membership, ratings.get(pk), came.get(pk), nights[pk])
        for pk, membership in chosen.by_name().values_list("pk", "membership")
        if not absent_since or came.get(pk, date.min) < absent_since
    ]
    rows.sort(key=ORDERS.get(sort.removeprefix("-"), ORDERS["name"]))
    return rows[::-1] if sort.startswith("-") else rows


def recent_months() -> list[date]:
    """The first days of this month and the twelve before it, latest first."""
    today = timezone.localdate()
    months = (divmod(12 * today.year + today.month - 1 - ago, 12) for ago in range(13))
    return [date(year, month + 1, 1) for year, month in months]
