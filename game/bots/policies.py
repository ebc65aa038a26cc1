"""Ways to play without searching. Each is a Policy, used in playouts and by the lower levels."""

import random
from functools import lru_cache

from game.bots.bits import (
    HIGHER,
    REVEALING,
    SUIT_MASKS,
    SUIT_OF,
    TAKING,
    Play,
    each_bit,
    highest,
)
from game.bots.playout import Policy

NEARLY_OUT = 4


def _beating_cheaply(*, plans: bool) -> Policy:
    """Beat with the cheapest card that can, and reveal only when stuck.

    Without plans, the card on top is the cheapest too. With them, it is from the longest suit, or
    blocks a rival who is nearly out. One body serves both, to spare playouts a call in every move.
    """

    def policy(hand: int, trump: int, top: int, rival: int) -> Play:
        under = 0
        if top:
            beaters = hand & HIGHER[top] or (0 if top & trump else hand & trump)
            if not beaters:
                return TAKING if trump else REVEALING
            under = beaters & -beaters
            hand -= under
        if not hand:
            return (0, under) if trump else REVEALING
        plain = hand & ~trump
        if not plain:
            return under, hand & -hand
        if not plans:
            return under, plain & -plain
        if rival.bit_count() > NEARLY_OUT:
            return under, _lowest_of_longest_suit(plain)
        blockers = plain & _unbeatable_in_suit(rival)
        return under, blockers & -blockers or 1 << plain.bit_length() - 1

    return policy


cheapest = _beating_cheaply(plans=False)  # The baseline player.
patient = _beating_cheaply(plans=True)


def sensible(hand: int, trump: int, top: int, rival: int) -> Play:
    """The `normal` level: like `patient`, but it reveals at once."""
    return patient(hand, trump, top, rival) if trump else REVEALING


def erratic(rng: random.Random) -> Policy:
    """Any of the plays worth a thought, at random."""

    def policy(hand: int, trump: int, top: int, rival: int) -> Play:
        plays = candidates(hand, trump, top)
        return plays[int(rng.random() * len(plays))]

    return policy


def slipping(usual: Policy, rate: float, rng: random.Random) -> Policy:
    """`usual`, but erratic in this share of its moves."""
    slip, draw = erratic(rng), rng.random

    def policy(hand: int, trump: int, top: int, rival: int) -> Play:
        return (slip if draw() < rate else usual)(hand, trump, top, rival)

    return policy


@lru_cache(maxsize=1 << 13)
def candidates(hand: int, trump: int, top: int) -> tuple[Play, ...]:
    """The plays worth a thought.

    They are: reveal, take, and the cheapest beater with the lowest or highest card of each suit.
    """
    plays = [] if trump else [REVEALING]
    if not top:
        return (*plays, *((0, card) for card in _ends_of_suits(hand)))
    for beaters in (hand & HIGHER[top], 0 if top & trump else hand & trump):
        under = beaters & -beaters
        if under and under == hand and trump:
            plays.append((0, under))
        elif under:
            plays += [(under, card) for card in _ends_of_suits(hand - under)]
    return (*plays, TAKING)


def _ends_of_suits(hand: int) -> list[int]:
    ends = []
    for suit in SUIT_MASKS:
        if cards := hand & suit:
            lowest = cards & -cards
            ends.append(lowest)
            if cards != lowest:
                ends.append(highest(cards))
    return ends


@lru_cache(maxsize=1 << 14)
def _lowest_of_longest_suit(hand: int) -> int:
    best = longest = 0
    for suit in SUIT_MASKS:
        cards = hand & suit
        length, lowest = cards.bit_count(), cards & -cards
        if length > longest or (length == longest and lowest < best):
            best, longest = lowest, length
    return best


@lru_cache(maxsize=1 << 13)
def _unbeatable_in_suit(rival: int) -> int:
    beatable = 0
    for card in each_bit(rival):
        beatable |= SUIT_OF[card] & (card - 1)
    return ~beatable
