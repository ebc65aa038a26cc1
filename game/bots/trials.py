"""Playouts that try one play of the seat on turn, and say what it was worth."""

import random
from itertools import islice
from typing import Protocol

from game.bots.bits import Play
from game.bots.guesses import Guess, likely_guesses
from game.bots.memory import remember
from game.bots.playout import Policy, play_out
from game.bots.policies import habits_for
from game.bots.trees import Trees
from game.engine import DUDAK, PEPAN_DURAK, TURN_LIMIT, View
from game.engine.places import open_places

# By the number of players, what each place is worth.
REWARDS = {
    # Winning is the biggest step.
    PEPAN_DURAK: {2: (1.0, 0.0), 3: (1.0, 0.5, 0.0), 4: (1.0, 0.5, 0.28, 0.0)},
    # The seats all but settle who is out first, so the biggest step is not being last.
    DUDAK: {2: (1.0, 0.0), 3: (1.0, 0.7, 0.0), 4: (1.0, 0.8, 0.65, 0.0)},
}
HORIZON = 70  # Turns after which a playout is given up.
TURN_COST = 0.001
MOST_GUESSES = 300
# With open cards, in how many of every ten playouts the rival plans ahead too.
PLANNING_IN_TEN = 7


class Trials(Protocol):
    best_reward: float
    playouts_to_be_sure: int  # Before a play that keeps getting the best reward ends the search.

    def reward(self, play: Play, number: int) -> float:
        """How one playout ends for the seat on turn. Equal numbers meet the same opponents."""


def trials_for(view: View, rng: random.Random) -> Trials:
    return OpenTrials(view, rng) if is_open_duel(view) else GuessedTrials(view, rng)


def is_open_duel(view: View) -> bool:
    """Whether two are left in a game without trump cards, and each can tell the other's hand."""
    if view.rules.has_trump_cards or view.places.count(None) > 2:
        return False
    memory = remember(view)
    return memory.unseen.bit_count() == sum(memory.unknown_counts)


class GuessedTrials:
    """Spread over many guesses at the unseen cards. Opponents follow their habits."""

    playouts_to_be_sure = 40

    def __init__(self, view: View, rng: random.Random) -> None:
        self._rewards = REWARDS[view.rules][len(view.places)]
        self.best_reward = self._rewards[open_places(view.places)[0] - 1]
        self._source = likely_guesses(view, rng)
        self._guesses: list[Guess] = []
        self._trees = Trees(habits_for(view.rules))
        self._turn_limit = min(TURN_LIMIT, view.turns_played + HORIZON)

    def reward(self, play: Play, number: int) -> float:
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
        reward = self._rewards[place - 1] if place and not position.cards[seat] else 0.0
        reward *= 1 - TURN_COST * (position.turns_played - start.turns_played)
        self._trees.learn(reward)
        return reward


class OpenTrials:
    """All on the one true position, so the trees grow deep, and the rival has trees too.

    In some playouts the rival still follows their habits. Where best play would lose, that picks
    the line in which this rival is likeliest to go wrong.
    """

    best_reward = 1.0
    playouts_to_be_sure = 300  # The rival's trees need time to find an answer.

    def __init__(self, view: View, rng: random.Random) -> None:
        habits = habits_for(view.rules)
        self._own, self._rivals = Trees(habits), Trees(habits)
        guesses = list(islice(likely_guesses(view, rng), 10 - PLANNING_IN_TEN))
        self._start = guesses[0].position
        planning: list[Policy] = [self._rivals.decide] * len(view.places)
        self._policies = [*(guess.policies for guess in guesses), *[planning] * PLANNING_IN_TEN]
        for policies in self._policies:
            policies[self._start.turn] = self._own.decide
        self._turn_limit = min(TURN_LIMIT, view.turns_played + HORIZON)

    def reward(self, play: Play, number: int) -> float:
        seat, position = self._start.turn, self._start.copy()
        self._own.begin(play)
        self._rivals.begin(play, answering=True)
        # In steps of 3, so that even a short search meets both kinds of rival.
        play_out(position, self._policies[number * 3 % 10], seat, self._turn_limit)
        # A win is better the sooner it comes, and a loss the later.
        delay = TURN_COST * (position.turns_played - self._start.turns_played)
        reward = delay if position.cards[seat] else 1 - delay
        self._own.learn(reward)
        self._rivals.learn(1 - reward)
        return reward
