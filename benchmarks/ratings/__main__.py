"""Rates simulated clubs, and compares the lists with the truth. A missed target exits with 1."""

import argparse
import sys

from tqdm import tqdm

from benchmarks.ratings import report
from benchmarks.ratings.clubs import CASES, rounds_of
from benchmarks.ratings.scoring import Score
from club.standings.figures import METHOD, method_with
from game.cli.options import whole_number


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.ratings", description=__doc__)
    parser.add_argument("--clubs", type=whole_number(2, 1000), default=12, help="for each case")
    parser.add_argument("--seed", type=int, default=2000, help="the first club's; tune below 2000")
    parser.add_argument(
        "--instead",
        nargs=3,
        type=float,
        metavar=("BETA", "TAU", "SCALE"),
        help="try these instead; SCALE is rating points for one μ",
    )
    options = parser.parse_args()
    method = method_with(*options.instead) if options.instead else METHOD
    scores = {case: Score(method) for case in CASES}
    for seed in tqdm(
        range(options.seed, options.seed + options.clubs), unit=" seeds", disable=None
    ):
        for case, score in scores.items():
            score.add_club(case, list(rounds_of(case, seed)))
    print(*report.tables(scores), sep="\n\n", end="\n\n")
    missed = [target for target, met in report.verdicts(scores) if not met]
    print("\n".join(f"MISSED: {target}" for target in missed) or "Every target was met.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
