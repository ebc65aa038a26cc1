"""Matches played out by the engine, between players of different skill."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from game.bots.levels import choose
from game.engine import Deal, play, shuffle, start, view_of


@dataclass(frozen=True, slots=True)
class Played:
    deal: Deal
    moves: tuple[str, ...]
    places: tuple[int | None, ...]


def play_out(skills: Sequence[float], rng: random.Random) -> Played:
    """A seat's skill is how often it moves like the normal computer player and not the easy one."""
    deal = shuffle(len(skills), rng)
    state = start(deal)
    while state.turn is not None:
        level = "normal" if rng.random() < skills[state.turn] else "easy"
        state = play(state, choose(level, view_of(state, state.turn), rng))
    return Played(deal, tuple(str(event.move) for event in state.history), state.places)
