"""Dealing the next match at a table, be it a casual one or a club night's."""

import random
from collections.abc import Callable, Iterable, Sequence
from typing import Protocol, TypeVar

from django.conf import settings
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import translation

from game.engine import Rules
from game.matches.announcement import Announcement
from game.matches.lifecycle import Occupant, start_match
from game.models import Match, Seat

T = TypeVar("T")


class Terms(Protocol):
    @property
    def rated(self) -> bool: ...

    @property
    def clock_seconds(self) -> int: ...

    @property
    def rules(self) -> Rules | None: ...


def deal(
    order: Sequence[Occupant],
    terms: Terms,
    after: int | None,
    heading: Callable[[], list[str]] | None = None,
) -> Match:
    """Start a match, and lead its players to it, and those who watch the match `after`."""
    headings = {}
    if heading:
        for language, _ in settings.LANGUAGES:
            with translation.override(language):
                headings[language] = heading()
    announcement = Announcement(after, headings)
    return start_match(
        order,
        rated=terms.rated,
        clock_seconds=terms.clock_seconds,
        rules=terms.rules,
        announcement=announcement,
    )


def drawn(occupants: Sequence[T]) -> list[T]:
    """The occupants in a random order, because seats are not equal."""
    return random.SystemRandom().sample(occupants, len(occupants))


def starting_with(first: T, order: list[T]) -> list[T]:
    at = order.index(first)
    return order[at:] + order[:at]


def held_by_matches(player_ids: Iterable[int]) -> set[int | None]:
    """Those of the players who are in a match with other people, which gives way to nothing."""
    if not (asked := list(player_ids)):
        return set()  # The usual case, and even a query that is never sent takes time to build.
    return set(seats_with_people().filter(player_id__in=asked).values_list("player", flat=True))


def seats_with_people() -> QuerySet[Seat]:
    """The seats still in play, in matches that have more than one person."""
    others = Seat.objects.filter(match=OuterRef("match"), bot="").exclude(pk=OuterRef("pk"))
    return Seat.objects.filter(Exists(others), playing=True, bot="").order_by()
