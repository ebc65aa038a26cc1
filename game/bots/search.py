"""The `strong` level: try each candidate on the same guesses, and halve the field each round."""

import math
import random
import time
from typing import NamedTuple

from game.bots.bits import ALL_CARDS, BIT, Play, mask_of, suit_mask
from game.bots.guesses import Guess, likely_guesses
from game.bots.playout import play_out
from game.bots.policies import candidates, patient
from game.bots.trees import Trees
from game.engine import TURN_LIMIT, View

# By the number of players, what each place is worth. Winning is the biggest step.
REWARDS = {2: (1.0, 0.0), 3: (1.0, 0.5, 0.0), 4: (1.0, 0.5, 0.28, 0.0)}
HORIZON = 70  # Turns after which a playout is given up.
TURN_COST = 0.001
MOST_GUESSES = 300
# A candidate this near to the best possible reward, over this many playouts, ends the search.
SURE_MARGIN = 0.03
SURE_PLAYOUTS = 40


class Budget(NamedTuple):
    """How much to search: until either runs out. Without `seconds`, a seed fixes the choice."""

    playouts: float = math.inf
    seconds: float = math.inf


class Trials:
    """Playouts from one View, each beginning with a given play of the seat on turn."""

    def __init__(self, view: View, rng: random.Random) -> None:
        self._source = likely_guesses(view, rng)
        self._guesses: list[Guess] = []
        self._trees = Trees()
        self._turn_limit = min(TURN_LIMIT, view.turns_played + HORIZON)

    def reward(self, play: Play, number: int) -> float:
        """How one playout ends for the seat on turn. Equal numbers use the same guess."""
        number %= MOST_GUESSES
        while number >= len(self._guesses):
            guess = next(self._source)
            guess.policies[guess.position.turn] = self._trees.decide
            self._guesses.append(guess)
        start, policies = self._guesses[number]
        seat, position = start.turn, start.copy()
        self._trees.begin(play)
        play_out(position, policies, seat, self._turn_limit)
        # Only going out counts, so holding the fewest cards at the turn limit is never a plan.
        place = position.places[seat]
        reward = REWARDS[len(policies)][place - 1] if place and not position.cards[seat] else 0.0
        reward *= 1 - TURN_COST * (position.turns_played - start.turns_played)
        self._trees.learn(reward)
        return reward


def plays_to_search(view: View) -> tuple[Play, ...]:
    """The candidates. The usual play comes first, so that it wins a tie."""
    hand, trump = mask_of(view.hand), suit_mask(view.trump_suit)
    top = BIT[view.pile[-1]] if view.pile else 0
    usual = patient(hand, trump, top, ALL_CARDS)
    return tuple(dict.fromkeys((usual, *candidates(hand, trump, top))))


def best_play(view: View, rng: random.Random, budget: Budget) -> Play:
    started = time.perf_counter()
    field = list(plays_to_search(view))
    trials = Trials(view, rng)
    best_place = min(set(range(1, len(view.places) + 1)) - set(view.places))
    sure = REWARDS[len(view.places)][best_place - 1] - SURE_MARGIN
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
            if passes >= SURE_PLAYOUTS and max(map(totals.__getitem__, field)) >= sure * weight:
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
