"""Club-night pairing against random seating, and its time: python -m benchmarks.pairing"""

import argparse
import random
import statistics
import time
from collections import Counter
from collections.abc import Callable
from itertools import combinations
from typing import NamedTuple

from club.scoring.pairing import pair, table_sizes
from club.scoring.points import points_for

Tables = list[list[int]]
Seating = Callable[[range, int, Tables, random.Random, dict[int, float]], Tables]

# Players, preferred table size and rounds.
NIGHTS = [(6, 4, 3), (10, 4, 3), (14, 4, 3), (14, 4, 5), (14, 3, 4), (23, 4, 4), (50, 4, 5)]
LARGE_NIGHT = (200, 20)


class Outcome(NamedTuple):
    repeats: int  # Meetings of two players after their first.
    size_spread: int  # Most rounds that anyone had at an odd-sized table, less the fewest.
    points_gap: float  # Between the top and the bottom of a table, going into the last round.
    slowest_round: float


def at_random(
    players: range, preferred: int, earlier: Tables, rng: random.Random, points: dict[int, float]
) -> Tables:
    """The same table sizes, filled by lot."""
    queue = iter(rng.sample(players, len(players)))
    return [[next(queue) for _ in range(size)] for size in table_sizes(len(players), preferred)]


def mixed(
    players: range, preferred: int, earlier: Tables, rng: random.Random, points: dict[int, float]
) -> Tables:
    return pair(players, preferred, earlier, rng)


def by_standing(
    players: range, preferred: int, earlier: Tables, rng: random.Random, points: dict[int, float]
) -> Tables:
    return pair(players, preferred, earlier, rng, points if earlier else None)


def simulate(seating: Seating, size: int, preferred: int, rounds: int, seed: int) -> Outcome:
    """One night of full rotations, with places drawn by lot."""
    rng, players = random.Random(seed), range(size)
    earlier: Tables = []
    points = dict.fromkeys(players, 0.0)
    slowest = gap = 0.0
    for _ in range(rounds):
        began = time.perf_counter()
        tables = seating(players, preferred, earlier, rng, points)
        slowest = max(slowest, time.perf_counter() - began)
        scores = [[points[player] for player in table] for table in tables]
        gap = statistics.mean(max(each) - min(each) for each in scores)
        for table in tables:
            places = range(1, len(table) + 1)
            for _ in table:
                for place, player in zip(places, rng.sample(table, len(table)), strict=True):
                    points[player] += points_for(place, places) / len(table)
        earlier += tables
    meetings = Counter(each for table in earlier for each in combinations(sorted(table), 2))
    odd = [sum(len(t) != preferred for t in earlier if player in t) for player in players]
    return Outcome(meetings.total() - len(meetings), max(odd) - min(odd), gap, slowest)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nights", type=int, default=50, help="nights simulated for each row")
    nights = parser.parse_args().nights
    if nights < 1:
        parser.error("--nights must be at least 1")
    print(f"Means of {nights} nights; each cell is random / mixed / by standing.\n")
    print("| players | preferred size | rounds | repeats | size spread | points gap |")
    print("| --- " * 6 + "|")
    for night in NIGHTS:
        runs = [
            [simulate(seating, *night, seed) for seed in range(nights)]
            for seating in (at_random, mixed, by_standing)
        ]
        cells = [
            " / ".join(f"{statistics.mean(each[measure] for each in run):.1f}" for run in runs)
            for measure in range(3)
        ]
        print("|", " | ".join([*map(str, night), *cells]), "|", flush=True)
    size, rounds = LARGE_NIGHT
    print(f"\nThe slowest of {rounds} rounds with {size} players, at preferred sizes 2, 3 and 4:")
    for seating in (mixed, by_standing):
        times = [simulate(seating, size, each, rounds, 0).slowest_round for each in (2, 3, 4)]
        print(f"{seating.__name__}: {', '.join(f'{each * 1000:.0f} ms' for each in times)}")


if __name__ == "__main__":
    main()
