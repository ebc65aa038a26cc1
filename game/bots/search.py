"""The `strong` level: try each candidate in the same trials, and halve the field each round."""

import math
import random
import time
from typing import NamedTuple

from game.bots.bits import ALL_CARDS, BIT, Play, mask_of, suit_mask
from game.bots.policies import habits_for
from game.bots.trials import trials_for
from game.engine import View

SURE_MARGIN = 0.03  # A candidate that stays this near to the best reward ends the search.


class Budget(NamedTuple):
    """How much to search: until either runs out. Without `seconds`, a seed fixes the choice."""

    playouts: float = math.inf
    seconds: float = math.inf


def plays_to_search(view: View) -> tuple[Play, ...]:
    """The candidates. The usual play comes first, so that it wins a tie."""
    hand, trump = mask_of(view.hand), suit_mask(view.trump_suit)
    top = BIT[view.pile[-1]] if view.pile else 0
    habits = habits_for(view.rules)
    usual = habits.patient(hand, trump, top, ALL_CARDS)
    return tuple(dict.fromkeys((usual, *habits.candidates(hand, trump, top))))


def best_play(view: View, rng: random.Random, budget: Budget) -> Play:
    started = time.perf_counter()
    field = list(plays_to_search(view))
    trials = trials_for(view, rng)
    sure, enough = trials.best_reward - SURE_MARGIN, trials.playouts_to_be_sure
    totals = dict.fromkeys(field, 0.0)
    rounds = math.ceil(math.log2(len(field)))
    playouts = passes = 0
    weight = 0.0
    for finished in range(1, rounds + 1):
        share = finished / rounds
        while True:
            for play in field:
                totals[play] += trials.reward(play, passes)
            playouts += len(field)
            passes += 1
            weight += 1
            if passes >= enough and max(map(totals.__getitem__, field)) >= sure * weight:
                return max(field, key=totals.__getitem__)
            if (
                playouts >= share * budget.playouts
                or time.perf_counter() - started >= share * budget.seconds
            ):
                break
        field.sort(key=totals.__getitem__, reverse=True)
        del field[(len(field) + 1) // 2 :]
        # The trees have learnt since, so earlier rounds count for less.
        weight /= 2
        totals = {play: totals[play] / 2 for play in field}
    return field[0]
