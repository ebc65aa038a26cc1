"""Cards as bits, so that a hand is one integer.

Bits rise by rank and then by suit, so `cards & -cards` is the cheapest card of a set.
"""

from collections.abc import Iterable, Iterator

from game.engine import DECK, REVEAL, SUITS, TAKE, Action, Card, Move

# The cards put down, lower one first; 0 stands in for the lower one when there is only one.
# A declaration is the whole suit, and 0.
Play = tuple[int, int]
TAKING: Play = (0, 0)
REVEALING: Play = (1, 0)

ALL_CARDS = (1 << len(DECK)) - 1
BIT = {card: 1 << (card.strength * len(SUITS) + SUITS.index(card.suit)) for card in DECK}
CARD = {bit: card for card, bit in BIT.items()}
SUIT_MASKS = tuple(sum(BIT[card] for card in DECK if card.suit == suit) for suit in SUITS)
SUIT_OF = {bit: SUIT_MASKS[SUITS.index(card.suit)] for bit, card in CARD.items()}
HIGHER = {bit: suit & -(bit << 1) for bit, suit in SUIT_OF.items()}


def mask_of(cards: Iterable[Card]) -> int:
    return sum(BIT[card] for card in cards)


def suit_mask(suit: str | None) -> int:
    """All the cards of a suit, or none for a player who has no trump yet."""
    return SUIT_MASKS[SUITS.index(suit)] if suit else 0


def each_bit(cards: int) -> Iterator[int]:
    while cards:
        card = cards & -cards
        yield card
        cards ^= card


def highest(cards: int) -> int:
    return 1 << cards.bit_length() >> 1


def play_of(move: Move) -> Play:
    """Any move but a resignation, as bits."""
    if move.suit:
        return suit_mask(move.suit), 0
    if not move.cards:
        return REVEALING if move == REVEAL else TAKING
    return BIT[move.cards[0]] if len(move.cards) == 2 else 0, BIT[move.cards[-1]]


def move_of(play: Play, *, leading: bool) -> Move:
    if play[0] in SUIT_MASKS:
        return Move(Action.DECLARE, suit=SUITS[SUIT_MASKS.index(play[0])])
    if not play[1]:
        return REVEAL if play == REVEALING else TAKE
    return Move(Action.LEAD if leading else Action.BEAT, tuple(CARD[bit] for bit in play if bit))
