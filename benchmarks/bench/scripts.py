"""Seeded matches, played out beforehand so that the load generator needs no rules."""

import itertools
import random
from collections.abc import Iterator
from dataclasses import dataclass

from game.bots.baseline import baseline_move
from game.engine import Deal, State, play, shuffle, start, view_of

PLAYERS = 4
# Matches of ordinary length, so that all tables of a round are busy until near its end.
LENGTHS = range(20, 33)


@dataclass(frozen=True)
class Script:
    deal: Deal
    end: State

    def __len__(self) -> int:
        return len(self.end.history)


def scripts(seed: str) -> Iterator[Script]:
    """Endless matches with the baseline in every seat; the same ones for the same seed."""
    for number in itertools.count():
        deal = shuffle(PLAYERS, random.Random(f"{seed} {number}"))
        state = start(deal)
        while not state.over and len(state.history) < LENGTHS.stop:
            state = play(state, baseline_move(view_of(state, state.turn)))
        if len(state.history) in LENGTHS:
            yield Script(deal, state)
