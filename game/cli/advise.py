"""`advise FILE [--level L] [--think MS]`: a computer player's move for each Record."""

import argparse
import random
import sys
from collections.abc import Sequence

from game.bots.levels import LEVELS, THINK_SECONDS, choose
from game.bots.search import Budget
from game.cli.options import LONGEST_THINK_MS, whole_number
from game.cli.source import entries_in
from game.engine import BrokenRecord, Record, RefusedRecord, view_of


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="advise",
        description="Print a computer player's move for the seat on turn in each Record, "
        "or - where there is none.",
    )
    parser.add_argument("file", help="one JSON Record, or one a line; - is standard input")
    parser.add_argument("--level", choices=LEVELS, default="strong", help="default: %(default)s")
    parser.add_argument(
        "--think",
        type=whole_number(0, LONGEST_THINK_MS),
        default=round(THINK_SECONDS * 1000),
        metavar="MS",
        help="the longest that strong searches for a move (default: %(default)s)",
    )
    options = parser.parse_args(arguments)

    budget, rng = Budget(seconds=options.think / 1000), random.Random()
    read = refused = 0
    for line, record in entries_in(options.file):
        read += 1
        try:
            advice = _advice(record, options.level, rng, budget)
        except (BrokenRecord, RefusedRecord) as error:
            print(f"line {line}: {error}", file=sys.stderr)
            advice = "-"
            refused += 1
        print(advice, flush=True)
    if not read:
        print(f"There is no Record in {options.file}.", file=sys.stderr)
    return 1 if refused or not read else 0


def _advice(record: Record | BrokenRecord, level: str, rng: random.Random, budget: Budget) -> str:
    if isinstance(record, BrokenRecord):
        raise record
    state = record.final_position()
    return "-" if state.over else str(choose(level, view_of(state, state.turn), rng, budget))
