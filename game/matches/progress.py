"""A match as far as it has been played, derived from its deal and its stored moves."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime

from game.engine import Deal, Record, State, parse_card, parse_move, play, start
from game.models import Match, Move

StoredMove = tuple[str, str, datetime]  # Its text, by whom, and when.


@dataclass(frozen=True, slots=True)
class Progress:
    state: State
    authors: tuple[str, ...] = ()  # A Move.By for each event of the State's history.
    aborted: bool = False
    moved_at: float = 0.0
    person_moved_at: float = 0.0

    @property
    def version(self) -> int:
        return len(self.authors) + self.aborted

    @property
    def over(self) -> bool:
        return self.aborted or self.state.over

    def advanced(self, state: State, by: str, at: float) -> "Progress":
        """One move on, given the State that it led to."""
        person_moved_at = at if by == Move.By.PERSON else self.person_moved_at
        return Progress(state, (*self.authors, by), False, at, person_moved_at)

    def after(self, moves: Iterable[StoredMove]) -> "Progress":
        progress = self
        for text, by, at in moves:
            if text == Move.ABORT:
                return replace(progress, aborted=True)
            progress = progress.advanced(play(progress.state, parse_move(text)), by, at.timestamp())
        return progress


def deal_to_json(deal: Deal) -> dict[str, object]:
    """The cards, for `Match.deal`. The rules go into `Match.rules_key`."""
    return {"hands": [list(hand) for hand in deal.hands], "trumps": list(deal.trumps)}


def deal_of(match: Match) -> Deal:
    if match.deal is None:
        raise ValueError("A match played with real cards has no deal.")
    return Deal(
        hands=tuple(tuple(map(parse_card, hand)) for hand in match.deal["hands"]),
        trumps=tuple(map(parse_card, match.deal["trumps"])),
        rules=match.rules,
    )


def opening_of(match: Match) -> Progress:
    """The match before its first move."""
    return Progress(start(deal_of(match)))


def moves_after(match_id: int, version: int) -> list[StoredMove]:
    moves = Move.objects.filter(match_id=match_id, number__gt=version)
    return list(moves.values_list("text", "by", "at"))


def progress_of(match: Match) -> Progress:
    """The match now. It holds every hand: show people only a View of its State."""
    return opening_of(match).after(moves_after(match.pk, 0))


def record_of(match: Match) -> Record | None:
    """The Record, or None while the match is live or if it had no deal."""
    if match.is_live or match.deal is None:
        return None
    return Record(
        players=tuple(seat.name for seat in match.seats.select_related("player")),
        deal=deal_of(match),
        moves=tuple(match.moves.exclude(text=Move.ABORT).values_list("text", flat=True)),
    )
