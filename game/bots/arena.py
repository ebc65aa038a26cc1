"""Games between computer players, and what their results say."""

import math
import random
import time
from collections.abc import Sequence
from typing import NamedTuple

from game.bots.baseline import baseline_move
from game.bots.levels import LEVELS, choose
from game.bots.search import Budget
from game.engine import PEPAN_DURAK, TURN_LIMIT, Move, Rules, View, play, shuffle, start, view_of

CONTESTANTS = (*LEVELS, "baseline", "random")
_Z_95 = 1.96


class Outcome(NamedTuple):
    """One game. Tuples follow the line-up, not the seats."""

    places: tuple[int | None, ...]
    moves: tuple[int, ...]
    cpu_seconds: tuple[float, ...]
    slowest_move: tuple[float, ...]
    reached_limit: bool


def play_game(
    lineup: Sequence[str], budget: Budget, seed: int, number: int, rules: Rules = PEPAN_DURAK
) -> Outcome:
    """Each number has a deal of its own, and moves the line-up on by one seat."""
    players = len(lineup)
    state = start(shuffle(players, random.Random(f"deal {seed} {number}"), rules))
    rng = random.Random(f"play {seed} {number}")
    times: list[list[float]] = [[] for _ in lineup]
    while state.turn is not None:
        entry = (state.turn - number) % players
        view = view_of(state, state.turn)
        started = time.process_time()
        move = contestant_move(lineup[entry], view, rng, budget)
        times[entry].append(time.process_time() - started)
        state = play(state, move)
    return Outcome(
        places=tuple(state.places[(entry + number) % players] for entry in range(players)),
        moves=tuple(map(len, times)),
        cpu_seconds=tuple(map(sum, times)),
        slowest_move=tuple(map(max, times)),
        reached_limit=state.turns_played == TURN_LIMIT,
    )


def contestant_move(name: str, view: View, rng: random.Random, budget: Budget) -> Move:
    if name == "baseline":
        return baseline_move(view)
    if name == "random":
        return rng.choice(view.legal)
    return choose(name, view, rng, budget)


def interval(successes: int, trials: int) -> tuple[float, float]:
    """The 95% Wilson interval of a share."""
    centre = successes + _Z_95**2 / 2
    spread = _Z_95 * math.sqrt(successes * (trials - successes) / trials + _Z_95**2 / 4)
    scale = trials + _Z_95**2
    return max(0.0, (centre - spread) / scale), min(1.0, (centre + spread) / scale)
