"""`soak`: its flags and its output."""

import argparse
import sys
from collections.abc import Sequence

from benchmarks.markdown import table
from benchmarks.soak.findings import Findings
from benchmarks.soak.run import Plan, soak
from game.cli.options import whole_number
from harness.services import find_postgres, find_redis

FAULTS_SHOWN = 5

_NUMBERS = {
    "matches": (1, 100_000, "matches to finish, at least"),
    "kills": (0, 10_000, "times to kill the server"),
    "redis_kills": (0, 10_000, "times to kill Redis"),
    "tables": (1, 200, "matches in play at once"),
    "nights": (0, 100_000, "club nights to play meanwhile, at most"),
    "workers": (1, 16, "processes of each server"),
    "seed": (0, 2**32, "seed of the deals and the mishaps"),
}


def main(arguments: Sequence[str]) -> int:
    parser = _parser()
    plan = Plan(**vars(parser.parse_args(arguments)))
    if not find_redis():
        if plan.two_instances or plan.workers > 1:
            parser.error("several processes need Redis: install redis-server")
        print("Redis is not installed, so the soak cannot kill it.", file=sys.stderr)
    if plan.two_instances and not find_postgres():
        parser.error("--two-instances needs PostgreSQL's programs: install postgresql")
    try:
        findings = soak(plan)
    except (RuntimeError, TimeoutError) as failure:
        print(f"The soak could not go on. {failure}", file=sys.stderr)
        return 1
    print(_render(findings))
    return 0 if findings.passed else 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="soak", description="Play many matches on a throwaway club while it is being killed."
    )
    for name, (lowest, highest, meaning) in _NUMBERS.items():
        parser.add_argument(
            "--" + name.replace("_", "-"),
            type=whole_number(lowest, highest),
            default=getattr(Plan, name),
            metavar="N",
            help=f"{meaning} (default %(default)s)",
        )
    parser.add_argument(
        "--two-instances",
        action="store_true",
        help="two servers that share a throwaway PostgreSQL, a Redis and a key",
    )
    return parser


def _render(findings: Findings) -> str:
    counts = ([name, f"{count:,}"] for name, count in sorted(findings.counts.items()))
    verdicts = (
        [check, f"FAILED ({len(faults)})" if faults else "passed"]
        for check, faults in findings.faults.items()
    )
    examples = [fault for faults in findings.faults.values() for fault in faults[:FAULTS_SHOWN]]
    sections = [
        table("What happened", ["What", "Count"], counts),
        table("Checks", ["Check", "Verdict"], verdicts),
        "\n".join(f"- {fault}" for fault in examples),
    ]
    return "\n\n".join(filter(None, sections))
