"""Rates a simulated club with the product's own arithmetic, and compares that with the truth."""

import math
import statistics
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations

from benchmarks.ratings.clubs import IMPROVER, MEMBERS, Case, Result, slip_rates
from club.scoring.points import AVERAGE, points_for
from club.standings.figures import (
    ESTABLISHED_AFTER,
    NEWCOMER,
    Figures,
    Method,
    after_match,
)

COIN = math.log(2)
EARLY_ROUND = 40
GAP_STEP = 50


@dataclass
class Order:
    """How well lists match the true order. Each club adds one figure to each."""

    early: list[float] = field(default_factory=list)  # Rank correlations.
    final: list[float] = field(default_factory=list)
    improver: list[float] = field(default_factory=list)  # That member's final rank.

    def add(self, case: Case, early: Sequence[float], final: Sequence[float]) -> None:
        self.early.append(_agreement(early, slip_rates(case, EARLY_ROUND)))
        self.final.append(_agreement(final, slip_rates(case, case.rounds)))
        self.improver.append(MEMBERS + 1 - ranks_of(final)[IMPROVER])


@dataclass
class Score:
    """One method's, over all the clubs of one case."""

    method: Method
    order: Order = field(default_factory=Order)
    mean_points: Order = field(default_factory=Order)
    log_losses: list[float] = field(default_factory=list)  # One for each club.
    # How the higher rated of two established players fared, by their gap to the nearest step.
    outcomes: dict[int, list[float]] = field(default_factory=lambda: defaultdict(list))

    def add_club(self, case: Case, rounds: Sequence[Sequence[Result]]) -> None:
        club = [NEWCOMER] * MEMBERS
        points: list[list[int]] = [[] for _ in club]
        after_round, losses = [], []
        for results in rounds:
            for members, places in results:
                before = [club[member] for member in members]
                losses += self._predict(before, places)
                after = after_match(before, places, self.method)
                for member, place, figures in zip(members, places, after, strict=True):
                    club[member] = figures
                    points[member].append(points_for(place, places))
            means = [statistics.fmean(own or [AVERAGE]) for own in points]
            after_round.append(([each.rating for each in club], means))
        self.log_losses.append(statistics.fmean(losses))
        early, final = after_round[EARLY_ROUND - 1], after_round[-1]
        self.order.add(case, early[0], final[0])
        self.mean_points.add(case, early[1], final[1])

    def _predict(self, before: Sequence[Figures], places: Sequence[int]) -> list[float]:
        """The log loss for each two at the table, with their gap read as in chess."""
        losses = []
        seats = sorted(zip(before, places, strict=True), key=lambda seat: -seat[0].rating)
        for (higher, own), (lower, other) in combinations(seats, 2):
            gap, ahead = higher.rating - lower.rating, (own < other) + (own == other) / 2
            chance = 1 / (1 + math.pow(10, -gap / 400))
            losses.append(-ahead * math.log(chance) - (1 - ahead) * math.log(1 - chance))
            if min(higher.matches, lower.matches) >= ESTABLISHED_AFTER:
                self.outcomes[GAP_STEP * round(gap / GAP_STEP)].append(ahead)
        return losses


def ranks_of(values: Sequence[float]) -> list[float]:
    """Each value's rank, from 1 for the lowest. Equal values share the mean of theirs."""
    return [sum(each < own for each in values) + (values.count(own) + 1) / 2 for own in values]


def _agreement(listed: Sequence[float], slips: Sequence[float]) -> float:
    return -statistics.correlation(ranks_of(listed), ranks_of(slips))
