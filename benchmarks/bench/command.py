"""`bench`: its flags and its output."""

import argparse
import json
import sys
from collections.abc import Sequence

from benchmarks.bench import peer
from benchmarks.bench.markdown import render
from benchmarks.bench.schedule import FLAT_FILE, HALLS, MEMORY, OURS, Plan, Schedule
from benchmarks.bench.summary import summarise
from benchmarks.bench.websocket import BrokenRun


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="bench", description="The load benchmark.")
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--scenarios", nargs="+", choices=list(HALLS), default=list(HALLS))
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--moves", type=int, default=2500)
    parser.add_argument("--seconds", type=int, default=4)
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--ours-only", action="store_true")
    options = parser.parse_args(arguments)
    peer_missing = "--ours-only was given" if options.ours_only else peer.prepare()
    plan = Plan(
        tuple(options.scenarios),
        (OURS,) if peer_missing else (OURS, FLAT_FILE, MEMORY),
        options.repeats,
        options.moves,
        options.seconds,
        options.workers,
    )
    try:
        summary = summarise(plan, Schedule(plan).run(), peer_missing)
    except BrokenRun as failure:
        print(f"The benchmark failed. {failure}", file=sys.stderr)
        return 1
    print(json.dumps(summary) if options.json else render(summary))
    return int(summary["generator"]["is_the_limit"])
