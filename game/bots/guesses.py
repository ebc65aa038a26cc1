"""Guesses at the unseen cards, and at how each opponent plays, that fit a View."""

import random
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from game.bots.bits import BIT, each_bit, suit_mask
from game.bots.memory import Decision, Memory, remember
from game.bots.playout import Policy, Position
from game.bots.policies import Habits, erratic, habits_for, slipping
from game.engine import View


class Style(NamedTuple):
    """A kind of opponent: a habit, how often they depart from it, and how common they are."""

    habit: int  # An index into Habits.
    slips: float
    share: float


_CHEAPEST, _SENSIBLE, _PATIENT = range(3)
STYLES = (
    Style(_CHEAPEST, 0.02, 0.25),
    Style(_CHEAPEST, 0.3, 0.15),
    Style(_SENSIBLE, 0.05, 0.2),
    Style(_SENSIBLE, 0.3, 0.15),
    Style(_PATIENT, 0.3, 0.15),
    Style(_PATIENT, 1.0, 0.1),
)
# The chance that a slip is one particular move.
_ANY_MOVE = 0.08
_DECISIONS_WEIGHED = 12
_SWAPS_AT_FIRST = 16  # For each unseen card.
_SWAPS_BETWEEN_GUESSES = 5


class Guess(NamedTuple):
    position: Position
    policies: list[Policy]


def any_positions(view: View, rng: random.Random) -> Iterator[Position]:
    """Endless independent positions that fit the View, all equally likely."""
    memory = remember(view)
    while True:
        yield _position(view, memory, *_deal_unseen(memory, rng))


def likely_guesses(view: View, rng: random.Random) -> Iterator[Guess]:
    """Endless guesses, each as often as it explains the moves that the opponents have made.

    This is a Metropolis walk: swap two unseen cards, and keep the swap by the odds of the result.
    """
    memory, habits = remember(view), habits_for(view.rules)
    hands, spare = _deal_unseen(memory, rng)
    evidence = [
        _Evidence([] if seat == view.seat else decisions[-_DECISIONS_WEIGHED:], habits)
        for seat, decisions in enumerate(memory.decisions)
    ]
    # The cards in nobody's hand are one more hand, about which there is no evidence.
    hands.append(sum(spare))
    evidence.append(_Evidence([], habits))
    holder = {card: seat for seat, hand in enumerate(hands) for card in each_bit(hand)}
    unseen, count, draw = list(holder), len(holder), rng.random
    policies = [_policy(style, habits, rng) for style in STYLES]
    swaps = _SWAPS_AT_FIRST * count
    while True:
        for _ in range(swaps if unseen else 0):
            one, other = unseen[int(draw() * count)], unseen[int(draw() * count)]
            a, b, both = holder[one], holder[other], one | other
            if a == b:
                continue
            before = evidence[a][hands[a]][-1] * evidence[b][hands[b]][-1]
            after = evidence[a][hands[a] ^ both][-1] * evidence[b][hands[b] ^ both][-1]
            if draw() * before < after:
                hands[a] ^= both
                hands[b] ^= both
                holder[one], holder[other] = b, a
        swaps = _SWAPS_BETWEEN_GUESSES
        spare = list(each_bit(hands[-1]))
        rng.shuffle(spare)
        yield Guess(
            _position(view, memory, hands[:-1], spare),
            [
                rng.choices(policies, cum_weights=evidence[seat][hand])[0]
                for seat, hand in enumerate(hands[:-1])
            ],
        )


class _Evidence(dict[int, list[float]]):
    """By a seat's unseen cards: the running total of each style's chance to play as it did."""

    def __init__(self, decisions: Sequence[Decision], habits: Habits) -> None:
        self.decisions = decisions
        self.habits = habits[:3]

    def __missing__(self, unseen: int) -> list[float]:
        cheapest, sensible, patient = self.habits
        as_cheapest = as_sensible = as_patient = 0
        for hand, trump, top, rival, play in self.decisions:
            hand |= unseen
            as_cheapest += cheapest(hand, trump, top, rival) == play
            fits = patient(hand, trump, top, rival) == play
            as_patient += fits
            as_sensible += fits if trump else sensible(hand, trump, top, rival) == play
        self[unseen] = odds = _ODDS[len(self.decisions), as_cheapest, as_sensible, as_patient]
        return odds


class _Odds(dict[tuple[int, int, int, int], list[float]]):
    """The same totals, by the number of decisions and how many of them fit each habit."""

    def __missing__(self, key: tuple[int, int, int, int]) -> list[float]:
        decisions, *fits = key
        self[key] = odds = list(
            accumulate(
                share
                * (1 - slips + slips * _ANY_MOVE) ** fits[habit]
                * (slips * _ANY_MOVE) ** (decisions - fits[habit])
                for habit, slips, share in STYLES
            )
        )
        return odds


_ODDS = _Odds()


def _policy(style: Style, habits: Habits, rng: random.Random) -> Policy:
    if style.slips == 1:
        return erratic(rng, habits.likely_slips)
    habit = habits[:3][style.habit]
    # Rare slips matter when reading the past, but are not worth their time in a playout.
    return slipping(habit, style.slips, rng, habits.likely_slips) if style.slips > 0.1 else habit


def _deal_unseen(memory: Memory, rng: random.Random) -> tuple[list[int], list[int]]:
    """Each hand's unseen cards, and the spare ones: face down, or gone with a resignation."""
    cards = list(each_bit(memory.unseen))
    rng.shuffle(cards)
    return [sum(cards.pop() for _ in range(count)) for count in memory.unknown_counts], cards


def _position(view: View, memory: Memory, hands: list[int], spare: list[int]) -> Position:
    face_down = [spare.pop() if has_one else 0 for has_one in view.has_face_down]
    return Position(
        cards=list(map(sum, zip(memory.known, hands, face_down, strict=True))),
        face_down=face_down,
        trumps=list(map(suit_mask, view.trump_suits)),
        places=list(view.places),
        pile=[BIT[card] for card in view.pile],
        turn=view.turn or 0,
        turns_played=view.turns_played,
        rules=view.rules,
    )
