"""How long a Review takes, and how many of its marks a much longer look would withdraw.

python -m benchmarks.review_marks [--matches N] [--rules GAME]
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable
from typing import Any

from tqdm import trange

from game.bots.levels import choose
from game.cli.options import game_named
from game.engine import PEPAN_DURAK, Record, Rules, parse_move, play, shuffle, start, view_of
from game.review.analysis import costliest, findings
from game.review.estimates import CHECK_DEALS, LEAST_COST, cost

LONGER_LOOK = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=30)
    parser.add_argument("--rules", type=game_named, default=PEPAN_DURAK)
    options = parser.parse_args()
    matches = options.matches
    steps: list[float] = []
    reviews: list[float] = []
    costs: list[tuple[float, float]] = []
    moves = 0

    def timed(function: Callable[..., Any], *arguments: object) -> Any:
        started = time.process_time()
        result = function(*arguments)
        steps.append(time.process_time() - started)
        return result

    for number in trange(matches, unit="match", disable=None):
        record, first_step = _match(number, options.rules), len(steps)
        mistakes = [found.mistake for found in findings(record, timed) if found.mistake]
        reviews.append(sum(steps[first_step:]))
        moves += len(record.moves)
        states = list(record.positions())
        for mark in costliest(mistakes, len(record.players)):
            view = view_of(states[mark["index"]], mark["seat"])
            played, better = parse_move(mark["played"]), parse_move(mark["better"])
            again = cost(view, played, better, "longer look", LONGER_LOOK * CHECK_DEALS)
            costs.append((mark["cost"], again.mean))

    print(f"{matches} matches, {moves} moves, {len(costs)} marks")
    print(f"CPU s a review: median {statistics.median(reviews):.1f}, most {max(reviews):.1f}")
    print(
        f"CPU ms a step: median {1000 * statistics.median(steps):.0f}, most {1000 * max(steps):.0f}"
    )
    print(f"Marks on a move that was no worse: {sum(again <= 0 for _, again in costs)}")
    print(f"Marks that cost under {LEAST_COST}: {sum(again < LEAST_COST for _, again in costs)}")
    if costs:
        shown, again_mean = map(statistics.fmean, zip(*costs, strict=True))
        print(f"Mean cost: {shown:.3f} as shown, {again_mean:.3f} on the longer look")


def _match(number: int, rules: Rules) -> Record:
    """Two, three and four players in turn, `easy` and `normal` in alternate seats."""
    rng = random.Random(number)
    levels = [("easy", "normal")[seat % 2] for seat in range(2 + number % 3)]
    deal = shuffle(len(levels), rng, rules)
    state = start(deal)
    while state.turn is not None:
        state = play(state, choose(levels[state.turn], view_of(state, state.turn), rng))
    return Record(tuple(levels), deal, tuple(str(event.move) for event in state.history))


if __name__ == "__main__":
    main()
