"""Seeded games for property tests."""

import random
from functools import cache

import pytest

from game.bots.baseline import baseline_move
from game.engine import (
    DUDAK,
    PEPAN_DURAK,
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

each_game = pytest.mark.parametrize("rules", [PEPAN_DURAK, DUDAK], ids=lambda rules: rules.key)


def rules_of(seed):
    """Any twelve seeds in a row have both games, at every size and in every manner of play."""
    return (PEPAN_DURAK, DUDAK)[seed // 6 % 2]


@cache
def game(seed, resigning=0.003):
    """Every position of a game. Odd seeds play at random, even ones mostly the baseline."""
    return tuple(_positions(seed, resigning))


def _positions(seed, resigning):
    rng = random.Random(seed)
    state = start(shuffle(2 + seed % 3, rng, rules_of(seed)))
    for _ in range(TURN_LIMIT + 9):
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
