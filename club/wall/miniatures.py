"""One page of the live matches, each drawn from the spectators' View alone."""

import math
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Max
from django.template.loader import render_to_string

from game.engine import Card, IllegalMove, View, start, view_of
from game.matches.progress import Progress, StoredMove, deal_of
from game.models import Match, Move, Seat, tell_apart
from game.runtime.shared import Shared
from game.runtime.waits import scaled
from game.wording import card_name

SECONDS_A_PAGE = 10.0
PILE_SHOWN = 4
BACKS_SHOWN = 7


class Page(NamedTuple):
    """All that the page's content depends on."""

    number: int  # From 0.
    pages: int
    matches: tuple[tuple[int, int, int | None], ...]  # Id, revision and version.


class SmallSeat(NamedTuple):
    seat: Seat
    cards: int
    trump: Card | None
    place: int | None
    on_turn: bool

    @property
    def backs(self) -> range:
        return range(min(self.cards, BACKS_SHOWN))

    @property
    def trump_name(self) -> str:
        return card_name(self.trump) if self.trump else ""


@dataclass(frozen=True)
class Miniature:
    match_id: int
    paused: bool
    seats: list[SmallSeat]
    top_of_pile: tuple[Card, ...]
    pile_size: int


def miniatures_html(page_size: int) -> str:
    return _shared.get(lambda: _page_now(page_size), _render)


def _page_now(page_size: int) -> Page:
    """The time picks the page, so all walls show the same one and share the work."""
    live = Match.objects.filter(status=Match.Status.LIVE).order_by("pk")
    ids = list(live.values_list("pk", flat=True))
    pages = max(1, math.ceil(len(ids) / page_size))
    number = int(time.time() / scaled(SECONDS_A_PAGE)) % pages
    shown = live.filter(pk__in=ids[number * page_size : (number + 1) * page_size])
    numbers = shown.annotate(version=Max("moves__number")).values_list("pk", "revision", "version")
    return Page(number, pages, tuple(numbers))


def _render(page: Page) -> str:
    ids = [match_id for match_id, _, _ in page.matches]
    moves: defaultdict[int, list[StoredMove]] = defaultdict(list)
    for match_id, text, by, at in Move.objects.filter(match_id__in=ids).values_list(
        "match_id", "text", "by", "at"
    ):
        moves[match_id].append((text, by, at))
    seats: defaultdict[int, list[Seat]] = defaultdict(list)
    for seat in Seat.objects.filter(match_id__in=ids).select_related("player"):
        seats[seat.match_id].append(seat)
    miniatures = []
    for match in Match.objects.filter(pk__in=ids).order_by("pk"):
        # A damaged match must not blank the others. Its room logs the fault.
        with suppress(IllegalMove, ValueError):
            view = _spectators_view(match, moves[match.pk])
            miniatures.append(_miniature(match, tell_apart(seats[match.pk]), view))
    return render_to_string("wall/miniatures.html", {"page": page, "miniatures": miniatures})


def _spectators_view(match: Match, moves: list[StoredMove]) -> View:
    return view_of(Progress(start(deal_of(match))).after(moves).state, None)


def _miniature(match: Match, seats: list[Seat], view: View) -> Miniature:
    small = [
        SmallSeat(seat, view.card_counts[n], view.trumps[n], view.places[n], view.turn == n)
        for n, seat in enumerate(seats)
    ]
    return Miniature(match.pk, match.paused, small, view.pile[-PILE_SHOWN:], len(view.pile))


_shared: Shared[Page, str] = Shared()
