"""Pepan Durak and Dudák: standard library only, immutable, no clock, no global randomness."""

from game.engine.cards import DECK, RANKS, SUITS, Card, in_order, parse_card
from game.engine.deal import SHARES, Deal, shuffle
from game.engine.games import DUDAK, GAMES, PEPAN_DURAK, Rules, parse_rules
from game.engine.moves import REVEAL, TAKE, Action, Event, Move, parse_move
from game.engine.places import durak, winner
from game.engine.record import BrokenRecord, Record, RefusedRecord
from game.engine.refusal import IllegalMove
from game.engine.rules import TURN_LIMIT, legal_moves, play
from game.engine.state import State, start
from game.engine.view import View, view_of

__all__ = [
    "DECK",
    "DUDAK",
    "GAMES",
    "PEPAN_DURAK",
    "RANKS",
    "REVEAL",
    "SHARES",
    "SUITS",
    "TAKE",
    "TURN_LIMIT",
    "Action",
    "BrokenRecord",
    "Card",
    "Deal",
    "Event",
    "IllegalMove",
    "Move",
    "Record",
    "RefusedRecord",
    "Rules",
    "State",
    "View",
    "durak",
    "in_order",
    "legal_moves",
    "parse_card",
    "parse_move",
    "parse_rules",
    "play",
    "shuffle",
    "start",
    "view_of",
    "winner",
]
