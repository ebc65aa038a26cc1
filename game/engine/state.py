"""Everything about a game, secrets included. Never send one to a player: see View."""

from dataclasses import dataclass

from game.engine.cards import Card, in_order
from game.engine.deal import Deal
from game.engine.games import PEPAN_DURAK, Rules
from game.engine.moves import Event


@dataclass(frozen=True, slots=True)
class State:
    """A position. Tuples other than `pile`, `discarded` and `history` are indexed by seat."""

    hands: tuple[tuple[Card, ...], ...]
    face_down: tuple[Card | None, ...]  # The trump card, until it is revealed.
    trumps: tuple[Card | None, ...]  # The trump card, once it is revealed. No rule reads it.
    trump_suits: tuple[str | None, ...]
    places: tuple[int | None, ...]
    turn: int | None = 0
    pile: tuple[Card, ...] = ()  # Bottom first.
    discarded: tuple[Card, ...] = ()  # The cards of those who resigned, which nobody has seen.
    turns_played: int = 0
    history: tuple[Event, ...] = ()
    rules: Rules = PEPAN_DURAK

    @property
    def over(self) -> bool:
        return self.turn is None

    def card_count(self, seat: int) -> int:
        """How many cards the seat has left, a face-down trump included."""
        return len(self.hands[seat]) + (self.face_down[seat] is not None)

    def trump_suit(self, seat: int) -> str | None:
        return self.trump_suits[seat]

    def __repr__(self) -> str:
        # No cards, so that a log line or traceback cannot show a hand.
        return f"<State of {len(self.hands)} players after {len(self.history)} moves>"


def start(deal: Deal) -> State:
    """The position before the first move."""
    nothing_yet = (None,) * len(deal.hands)
    return State(
        hands=tuple(in_order(hand) for hand in deal.hands),
        face_down=deal.trumps or nothing_yet,
        trumps=nothing_yet,
        trump_suits=nothing_yet,
        places=nothing_yet,
        rules=deal.rules,
    )
