"""Seeded games for property tests."""

import random

import pytest

from game.bots.baseline import baseline_move
from game.engine import (
    TAKE,
    TURN_LIMIT,
    Action,
    Move,
    legal_moves,
    parse_move,
    play,
    shuffle,
    start,
    view_of,
)


def game(seed, resigning=0.003):
    """Every position of a game. Odd seeds play at random, even ones mostly the baseline."""
    rng = random.Random(seed)
    state = start(shuffle(2 + seed % 3, rng))
    for _ in range(TURN_LIMIT + 8):
        yield state
        if state.over:
            return
        if rng.random() < resigning:
            still_in = [seat for seat, place in enumerate(state.places) if place is None]
            move = Move(Action.RESIGN, seat=rng.choice(still_in))
        elif seed % 2 or rng.random() < 0.2:
            move = rng.choice([TAKE] * 9 * bool(state.pile) + list(legal_moves(state)))
        else:
            move = baseline_move(view_of(state, state.turn))
        state = play(state, parse_move(str(move)))
    pytest.fail("The game did not end.")
