"""`bench`: its flags and its output."""

import argparse
import json
import sys
from collections.abc import Sequence

from benchmarks.bench import peer
from benchmarks.bench.report import render
from benchmarks.bench.schedule import ENDURANCE, HALLS, NEIGHBOURS, Plan, Schedule
from benchmarks.bench.summary import summarise
from benchmarks.bench.targets import FLAT_FILE, MEMORY, OURS
from benchmarks.bench.websocket import BrokenRun
from club.server.start.listener import allow_many_sockets
from game.cli.options import whole_number

SCENARIOS = (*HALLS, *NEIGHBOURS, ENDURANCE)
PRESETS = {
    "quick": {"scenarios": ["50"], "repeats": 1, "moves": 2400, "seconds": 2},
    "standard": {"scenarios": [*HALLS, *NEIGHBOURS], "repeats": 3, "moves": 2400, "seconds": 3},
    "full": {"scenarios": SCENARIOS, "repeats": 3, "moves": 5000, "seconds": 10},
}


def main(arguments: Sequence[str]) -> int:
    parser = _parser()
    parser.set_defaults(**PRESETS[parser.parse_args(arguments).preset])
    options = parser.parse_args(arguments)
    allow_many_sockets()  # 200 tables hold 1,600. The peer inherits the limit.
    peer_missing = None
    servers: tuple[str, ...] = (OURS,)
    if HALLS.keys() & options.scenarios:
        peer_missing = "--ours-only was given" if options.ours_only else peer.prepare()
        if peer_missing:
            print(f"Measuring our server alone: {peer_missing}.", file=sys.stderr)
        else:
            servers += (FLAT_FILE, MEMORY)
    plan = Plan(
        tuple(options.scenarios),
        servers,
        options.repeats,
        options.moves,
        options.seconds,
        options.workers,
        repeat_all=options.preset == "full",
    )
    try:
        summary = summarise(plan, Schedule(plan).run(), peer_missing)
    except BrokenRun as failure:
        print(f"The benchmark failed. {failure}", file=sys.stderr)
        return 1
    print(json.dumps(summary) if options.json else render(summary))
    return int(summary["generator"]["limits_a_target"])


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="bench", description="Measure a throwaway server under load, beside boardgame.io."
    )
    parser.add_argument("--json", action="store_true", help="print one object instead of tables")
    presets = parser.add_mutually_exclusive_group()
    for name, meaning in (
        ("quick", "50 tables, once: about a minute"),
        ("full", "everything, longer and repeated, with 10,000 matches at the end"),
    ):
        presets.add_argument(
            f"--{name}", dest="preset", action="store_const", const=name, help=meaning
        )
    parser.add_argument(
        "--scenarios",
        nargs="+",
        choices=SCENARIOS,
        metavar="NAME",
        help=f"any of: {', '.join(SCENARIOS)} (a number is that many tables)",
    )
    for name, highest, meaning in (
        ("repeats", 100, "runs of each server"),
        ("moves", 1_000_000, "about how many moves to time flat out in a scenario"),
        ("seconds", 20, "how long to time a human pace in a scenario"),
        ("workers", 16, "processes of our server"),
    ):
        parser.add_argument(f"--{name}", type=whole_number(1, highest), metavar="N", help=meaning)
    parser.add_argument("--ours-only", action="store_true", help="leave out boardgame.io")
    parser.set_defaults(preset="standard", workers=1)
    return parser
