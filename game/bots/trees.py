"""UCB trees over a bot's own later decisions, one for each first play.

A node is keyed by what the bot would see then, so no decision, a reveal least of all, can rest
on a card that a guess happened to draw.
"""

from math import log, sqrt

from game.bots.bits import Play
from game.bots.policies import Habits

EXPLORATION = 0.35
VISITS_TO_EXPAND = 3
GOOD_ENOUGH = 0.9


class _Node:
    __slots__ = ("children", "counts", "plays", "totals", "visits")

    def __init__(self) -> None:
        self.visits = 0
        self.plays: list[Play] = []
        self.counts: list[int] = []
        self.totals: list[float] = []
        self.children: dict[tuple[int, ...], _Node] = {}


class Trees:
    """For each playout: `begin`, use `decide` as the bot's Policy, then `learn`."""

    def __init__(self, habits: Habits) -> None:
        self._patient, self._candidates = habits.patient, habits.candidates
        self._roots: dict[Play, _Node] = {}
        self._first: Play | None = None
        self._node: _Node | None = None
        self._branch = 0
        self._path: list[tuple[_Node, int]] = []

    def begin(self, first: Play, *, answering: bool = False) -> None:
        """The bot's next decision is `first`, unless it is answering that play of its rival's."""
        if first not in self._roots:
            self._roots[first] = _Node()
        self._first = None if answering else first
        self._node, self._branch = self._roots[first], 0

    def learn(self, reward: float) -> None:
        for node, branch in self._path:
            node.counts[branch] += 1
            node.totals[branch] += reward
        self._path.clear()

    def decide(self, hand: int, trump: int, top: int, rival: int) -> Play:
        parent, patient = self._node, self._patient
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
            node.plays = list(dict.fromkeys((usual, *self._candidates(hand, trump, top))))
        self._node, self._branch = node, _pick(node)
        self._path.append((node, self._branch))
        return node.plays[self._branch]


def _pick(node: _Node) -> int:
    """UCB, where a new play is tried only as the visits grow and the known ones disappoint."""
    counts, totals = node.counts, node.totals
    best, best_value, best_mean = 0, -1.0, 0.0
    spread = EXPLORATION * sqrt(log(node.visits))
    for branch, count in enumerate(counts):
        mean = totals[branch] / count
        value = mean + spread / sqrt(count)
        if value > best_value:
            best, best_value, best_mean = branch, value, mean
    tried = len(counts)
    may_widen = tried < len(node.plays) and tried * tried < 2 * node.visits
    if may_widen and best_mean < GOOD_ENOUGH:
        counts.append(0)
        totals.append(0.0)
        return tried
    return best
