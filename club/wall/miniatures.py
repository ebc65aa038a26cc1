"""Live matches as small tables, each worked out from the spectators' View alone."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Max

from game.engine import Card, IllegalMove, Rules, View, view_of
from game.matches.progress import StoredMove, opening_of
from game.models import Match, Move, Seat, tell_apart
from game.runtime.shared import Shared

PILE_SHOWN = 4
BACKS_SHOWN = 6

Versions = tuple[tuple[int, int, int | None], ...]  # Each match's id, revision and version.


class SmallSeat(NamedTuple):
    seat: Seat
    cards: int
    known: Sequence[Card]
    trump: str | None  # The suit.
    place: int | None
    on_turn: bool

    @property
    def backs(self) -> range:
        return range(min(self.cards, BACKS_SHOWN))

    @property
    def unknown(self) -> int:
        return self.cards - len(self.known)


@dataclass(frozen=True)
class Miniature:
    match_id: int
    seats: list[SmallSeat]
    top_of_pile: tuple[Card, ...]
    pile_size: int
    rules: Rules


def miniatures_of(match_ids: Sequence[int]) -> dict[int, Miniature]:
    matches = Match.objects.filter(pk__in=match_ids).order_by("pk")
    numbers = matches.annotate(version=Max("moves__number"))
    return _shared.get(lambda: tuple(numbers.values_list("pk", "revision", "version")), _replay)


def _replay(versions: Versions) -> dict[int, Miniature]:
    ids = [match_id for match_id, _, _ in versions]
    moves: defaultdict[int, list[StoredMove]] = defaultdict(list)
    for match_id, text, by, at in Move.objects.filter(match_id__in=ids).values_list(
        "match_id", "text", "by", "at"
    ):
        moves[match_id].append((text, by, at))
    seats: defaultdict[int, list[Seat]] = defaultdict(list)
    for seat in Seat.objects.filter(match_id__in=ids).select_related("player"):
        seats[seat.match_id].append(seat)
    miniatures = {}
    for match in Match.objects.filter(pk__in=ids).order_by("pk"):
        # A damaged match must not blank the others. Its room logs the fault.
        with suppress(IllegalMove, ValueError):
            view = _spectators_view(match, moves[match.pk])
            miniatures[match.pk] = _miniature(match, tell_apart(seats[match.pk]), view)
    return miniatures


def _spectators_view(match: Match, moves: list[StoredMove]) -> View:
    return view_of(opening_of(match).after(moves).state, None)


def _miniature(match: Match, seats: list[Seat], view: View) -> Miniature:
    known = view.known if match.known_cards else ((),) * len(seats)
    small = [
        SmallSeat(
            seat, view.card_counts[n], known[n], view.trump_suits[n], view.places[n], view.turn == n
        )
        for n, seat in enumerate(seats)
    ]
    return Miniature(match.pk, small, view.pile[-PILE_SHOWN:], len(view.pile), view.rules)


_shared: Shared[Versions, dict[int, Miniature]] = Shared()
