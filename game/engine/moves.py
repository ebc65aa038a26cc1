"""Moves, their text form, and what the table sees of them."""

import re
from enum import StrEnum
from typing import NamedTuple

from game.engine.cards import SUITS, Card, parse_card
from game.engine.refusal import IllegalMove


class Action(StrEnum):
    REVEAL = "reveal"
    DECLARE = "declare"
    LEAD = "lead"
    BEAT = "beat"
    TAKE = "take"
    RESIGN = "resign"


class Move(NamedTuple):
    """One move. `str()` gives its text form. Only resigning names a seat, and declaring a suit."""

    action: Action
    cards: tuple[Card, ...] = ()
    seat: int | None = None
    suit: str | None = None

    @property
    def gets_trump(self) -> bool:
        """Whether this gives its player a trump suit. It is then still their turn."""
        return self.action in (Action.REVEAL, Action.DECLARE)

    def __str__(self) -> str:
        if self.seat is not None:
            return f"{self.action} {self.seat}"
        if self.suit:
            return f"{self.action} {self.suit}"
        return " ".join((self.action, *self.cards))


class Event(NamedTuple):
    """A move as everyone saw it."""

    seat: int
    move: Move
    shown: tuple[Card, ...] = ()  # What entered the hand: the revealed trump, or the cards taken.
    cleared: tuple[Card, ...] = ()  # The pile, if it left play. This move's cards are on top.


REVEAL = Move(Action.REVEAL)
TAKE = Move(Action.TAKE)
DECLARATIONS = tuple(Move(Action.DECLARE, suit=suit) for suit in SUITS)

_CARDS_NAMED = {"reveal": (0,), "take": (0,), "resign": (0,), "lead": (1,), "beat": (1, 2)}


def parse_move(text: str) -> Move:
    """Read a move in any letter case and spacing. Raises IllegalMove for anything else."""
    verb, *words = text.lower().split() or [""]
    if verb == Action.RESIGN and re.fullmatch(r"[0-9]{1,3}", " ".join(words)):
        return Move(Action.RESIGN, seat=int(words[0]))
    if verb == Action.DECLARE and (suit := " ".join(words).upper()) in SUITS:
        return Move(Action.DECLARE, suit=suit)
    if len(words) not in _CARDS_NAMED.get(verb, ()):
        raise IllegalMove("bad_move")
    try:
        return Move(Action(verb), tuple(parse_card(word) for word in words))
    except ValueError:
        raise IllegalMove("bad_move") from None
