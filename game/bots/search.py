"""The `strong` level: try each candidate on the same guesses, and halve the field round by round.

Below each candidate grows a UCB tree of the bot's own later decisions. Its nodes are keyed by what
the bot would see then, so no decision can rest on a card that a guess happened to draw.
"""

import math
import random
import time
from typing import NamedTuple

from game.bots.bits import BIT, Play, mask_of, suit_mask
from game.bots.guesses import Guess, likely_guesses
from game.bots.playout import play_out, score
from game.bots.policies import candidates, patient
from game.engine import TURN_LIMIT, View

HORIZON = 70  # Turns after which a playout is given up.
TURN_COST = 0.001
EXPLORATION = 0.35
VISITS_TO_EXPAND = 3
MOST_GUESSES = 300
# A candidate this near to the best possible reward, over this many playouts, ends the search.
SURE_MARGIN = 0.03
SURE_PLAYOUTS = 40


class Budget(NamedTuple):
    """How much to search: until either runs out. Without `seconds`, a seed fixes the choice."""

    playouts: float = math.inf
    seconds: float = math.inf


class _Node:
    __slots__ = ("children", "counts", "plays", "totals", "visits")

    def __init__(self) -> None:
        self.visits = 0
        self.plays: list[Play] = []
        self.counts: list[int] = []
        self.totals: list[float] = []
        self.children: dict[tuple[int, ...], _Node] = {}


class Trials:
    """Playouts from one View, each beginning with a given play of the seat on turn."""

    def __init__(self, view: View, rng: random.Random) -> None:
        self._source = likely_guesses(view, rng)
        self._guesses: list[Guess] = []
        self._trees: dict[Play, _Node] = {}
        self._turn_limit = min(TURN_LIMIT, view.turns_played + HORIZON)
        self._first: Play | None = None
        self._node: _Node | None = None
        self._branch = 0
        self._path: list[tuple[_Node, int]] = []

    def reward(self, play: Play, number: int) -> float:
        """How one playout ends for the seat on turn. Equal numbers use the same guess."""
        number %= MOST_GUESSES
        while number >= len(self._guesses):
            guess = next(self._source)
            guess.policies[guess.position.turn] = self._decide
            self._guesses.append(guess)
        start, policies = self._guesses[number]
        if play not in self._trees:
            self._trees[play] = _Node()
        self._first, self._node, self._branch = play, self._trees[play], 0
        seat, position = start.turn, start.copy()
        play_out(position, policies, seat, self._turn_limit)

        reward = score(position.places[seat], len(policies))
        if position.cards[seat] and position.turns_played == self._turn_limit:
            reward /= 2  # Holding the fewest cards at the limit must not rival going out.
        # A loser is not hurried: the longer the game, the more chances for a slip.
        reward *= 1 - TURN_COST * (position.turns_played - start.turns_played)
        for node, branch in self._path:
            node.counts[branch] += 1
            node.totals[branch] += reward
        self._path.clear()
        return reward

    def _decide(self, hand: int, trump: int, top: int, rival: int) -> Play:
        parent = self._node
        if parent is None:
            return patient(hand, trump, top, rival)
        if self._first:
            play, self._first = self._first, None
            return play
        seen = (self._branch, hand, trump, top, rival.bit_count())
        node = parent.children.get(seen)
        if node is None:
            node = parent.children[seen] = _Node()
        node.visits += 1
        if node.visits < VISITS_TO_EXPAND:
            self._node = None
            return patient(hand, trump, top, rival)
        if not node.plays:
            usual = patient(hand, trump, top, rival)
            node.plays = list(dict.fromkeys((usual, *candidates(hand, trump, top))))
        self._node, self._branch = node, _pick(node)
        self._path.append((node, self._branch))
        return node.plays[self._branch]


def _pick(node: _Node) -> int:
    """UCB, where a new play is tried only as the visits grow and the known ones disappoint."""
    counts, totals = node.counts, node.totals
    best, best_value, best_mean = 0, -1.0, 0.0
    spread = EXPLORATION * math.sqrt(math.log(node.visits))
    for branch, count in enumerate(counts):
        mean = totals[branch] / count
        value = mean + spread / math.sqrt(count)
        if value > best_value:
            best, best_value, best_mean = branch, value, mean
    tried = len(counts)
    if not tried or (tried < len(node.plays) and best_mean < 0.9 and tried**2 < 2 * node.visits):
        counts.append(0)
        totals.append(0.0)
        return tried
    return best


def plays_to_search(view: View) -> tuple[Play, ...]:
    trump = suit_mask(view.trumps[view.turn or 0])
    return candidates(mask_of(view.hand), trump, BIT[view.pile[-1]] if view.pile else 0)


def best_play(view: View, rng: random.Random, budget: Budget) -> Play:
    started = time.perf_counter()
    field = list(plays_to_search(view))
    trials = Trials(view, rng)
    best_place = min(set(range(1, len(view.places) + 1)) - set(view.places))
    sure = score(best_place, len(view.places)) - SURE_MARGIN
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
