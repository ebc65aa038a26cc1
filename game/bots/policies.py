"""Ways to play without searching. Each is a Policy, used in playouts and by the lower levels."""

import random
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from game.bots.bits import (
    ALL_CARDS,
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
from game.engine import Action, Rules

NEARLY_OUT = 4
_NO_SUIT = ALL_CARDS + 1  # As a trump suit, it protects no card.

# The plays worth a thought, from the hand, the trump suit and the top card.
Candidates = Callable[[int, int, int], tuple[Play, ...]]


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
        plain = hand - (hand & trump)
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


def _declaring(*, plans: bool) -> Policy:
    """`cheapest` or `patient` where trumps are declared: when stuck, declare the longest suit.

    With plans, that suit is saved up beforehand.
    """
    usual = patient if plans else cheapest

    def policy(hand: int, trump: int, top: int, rival: int) -> Play:
        if trump:
            return usual(hand, trump, top, rival)
        if top and not hand & HIGHER[top]:
            others = hand & ~SUIT_OF[top]
            return (_longest_suit(others), 0) if others else TAKING
        return usual(hand, _longest_suit(hand) if plans else _NO_SUIT, top, rival)

    return policy


@lru_cache(maxsize=1 << 13)
def _candidates_when_declaring(hand: int, trump: int, top: int) -> tuple[Play, ...]:
    """Like `candidates`. Declaring can wait until only a trump would beat the top card."""
    plays = candidates(hand, trump or _NO_SUIT, top)
    if trump or not top or hand & HIGHER[top]:
        return plays
    return (*((suit, 0) for suit in SUIT_MASKS if suit & hand and not suit & top), *plays)


@lru_cache(maxsize=1 << 13)
def _slips_when_declaring(hand: int, trump: int, top: int) -> tuple[Play, ...]:
    """The slips that a player may make.

    Taking a whole pile is none, or a lost race would look open.
    """
    plays = _candidates_when_declaring(hand, trump, top)
    return tuple(play for play in plays if play != TAKING) or plays


class Habits(NamedTuple):
    """The ways to play that suit one game."""

    cheapest: Policy
    sensible: Policy
    patient: Policy
    candidates: Candidates
    likely_slips: Candidates  # Those that `strong` expects of an opponent who leaves their habit.


_HABITS = {
    Action.REVEAL: Habits(cheapest, sensible, patient, candidates, candidates),
    Action.DECLARE: Habits(
        _declaring(plans=False),
        _declaring(plans=True),  # Unlike an early reveal, an early declaration gains nothing.
        _declaring(plans=True),
        _candidates_when_declaring,
        _slips_when_declaring,
    ),
}


def habits_for(rules: Rules) -> Habits:
    return _HABITS[rules.trump_move]


def erratic(rng: random.Random, worth_a_thought: Candidates) -> Policy:
    """Any of the candidates, at random."""

    def policy(hand: int, trump: int, top: int, rival: int) -> Play:
        plays = worth_a_thought(hand, trump, top)
        return plays[int(rng.random() * len(plays))]

    return policy


def slipping(
    usual: Policy, rate: float, rng: random.Random, worth_a_thought: Candidates = candidates
) -> Policy:
    """`usual`, but erratic in this share of its moves."""
    slip, draw = erratic(rng, worth_a_thought), rng.random

    def policy(hand: int, trump: int, top: int, rival: int) -> Play:
        return (slip if draw() < rate else usual)(hand, trump, top, rival)

    return policy


@lru_cache(maxsize=1 << 14)
def _longest_suit(hand: int) -> int:
    return max(SUIT_MASKS, key=lambda suit: (hand & suit).bit_count())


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
