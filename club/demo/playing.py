"""Matches played out by the engine, between players of different skill."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import factorial

from game.bots.levels import choose
from game.engine import Deal, play, shuffle, start, view_of


@dataclass(frozen=True, slots=True)
class Played:
    deal: Deal
    moves: tuple[str, ...]
    places: tuple[int | None, ...]


class Repertoire:
    """Matches that were played out.

    Playing is slow, so a match is repeated for players who sit in the same order of skill.
    """

    ORDERS = sum(factorial(size) for size in (2, 3, 4))

    def __init__(self, size: int, rng: random.Random) -> None:
        self._for_each_order = size // self.ORDERS
        self._rng = rng
        self._played: dict[tuple[int, ...], list[Played]] = defaultdict(list)

    def match_for(self, skills: Sequence[float]) -> Played:
        known = self._played[tuple(sorted(range(len(skills)), key=skills.__getitem__))]
        if len(known) >= self._for_each_order:
            return self._rng.choice(known)
        known.append(_play_out(skills, self._rng))
        return known[-1]


def _play_out(skills: Sequence[float], rng: random.Random) -> Played:
    """Play a match.

    A seat's skill is how often it moves like the normal computer player and not the easy one.
    """
    deal = shuffle(len(skills), rng)
    state = start(deal)
    while state.turn is not None:
        level = "normal" if rng.random() < skills[state.turn] else "easy"
        state = play(state, choose(level, view_of(state, state.turn), rng))
    return Played(deal, tuple(str(event.move) for event in state.history), state.places)
