"""Turns the runs into medians, ratios and verdicts: the object that `--json` prints."""

import os
import platform
import statistics
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

from benchmarks.bench.schedule import FLAT_FILE, MEMORY, OURS, Plan, Runs

# A generator that is busier than this may be what limits the moves a second.
GENERATOR_LIMIT = 0.8

Figure = tuple[str, str, str]  # A measurement, a server and a key.


class Target(NamedTuple):
    text: str
    ours: Figure
    against: tuple[Figure, ...]  # The lowest of these counts.
    bound: float
    at_least: bool = False


TARGETS = {
    "flat_file": Target(
        "Moves a second at 50 tables, against the peer's flat-file store",
        ("flat_out_50", OURS, "moves_per_second"),
        (("flat_out_50", FLAT_FILE, "moves_per_second"),),
        2,
        at_least=True,
    ),
    "memory": Target(
        "Moves a second at 50 tables, against the peer's memory store",
        ("flat_out_50", OURS, "moves_per_second"),
        (("flat_out_50", MEMORY, "moves_per_second"),),
        1,
        at_least=True,
    ),
    "p99_at_200_tables": Target(
        "p99 at a human pace at 200 tables, against the peer's flat-file store",
        ("human_pace_200", OURS, "p99_ms"),
        (("human_pace_200", FLAT_FILE, "p99_ms"),),
        1,
    ),
    "resident_at_200_tables": Target(
        "Memory at 200 tables, against the peer's leaner store",
        ("flat_out_200", OURS, "memory_mb"),
        (("flat_out_200", FLAT_FILE, "memory_mb"), ("flat_out_200", MEMORY, "memory_mb")),
        1,
    ),
    "cpu_200_to_20_tables": Target(
        "CPU per move, 200 tables against 20",
        ("flat_out_200", OURS, "cpu_ms_per_move"),
        (("flat_out_20", OURS, "cpu_ms_per_move"),),
        1.3,
    ),
    "resident_after_10000_matches": Target(
        "Memory after 10,000 finished matches, against after 1,000",
        ("after_10000_matches", OURS, "memory_mb"),
        (("after_1000_matches", OURS, "memory_mb"),),
        1.1,
    ),
}


def summarise(plan: Plan, runs: Runs, peer_missing: str | None) -> dict[str, Any]:
    ratios = {name: _ratios(target, runs) for name, target in TARGETS.items()}
    medians = {name: _median(each) if each else None for name, each in ratios.items()}
    busiest = max(
        (
            figures.get("generator_cores", 0.0)
            for servers in runs.values()
            for each in servers.values()
            for figures in each
        ),
        default=0.0,
    )
    return {
        "ratios": medians,
        "spreads": {
            name: {"lowest": min(each), "highest": max(each), "runs": each} if each else None
            for name, each in ratios.items()
        },
        "targets": {name: _verdict(TARGETS[name], ratio) for name, ratio in medians.items()},
        "generator": {"busiest_cores": busiest, "is_the_limit": busiest > GENERATOR_LIMIT},
        "peer_missing": peer_missing,
        "measurements": {
            name: {
                server: {key: _median([run[key] for run in each]) for key in each[0]}
                | {"runs": each}
                for server, each in servers.items()
            }
            for name, servers in runs.items()
        },
        "plan": asdict(plan),
        "machine": {
            "cores": os.cpu_count(),
            "system": f"{platform.system()} {platform.machine()}",
            "python": platform.python_version(),
        },
    }


def _ratios(target: Target, runs: Runs) -> list[float]:
    """One for each repeat, so that each compares runs that were close in time."""
    columns = [
        [figures[key] for figures in runs[name].get(server, [])] if name in runs else []
        for name, server, key in (target.ours, *target.against)
    ]
    return [ours / min(others) for ours, *others in zip(*columns, strict=False)]


def _median(values: Sequence[float]) -> float:
    return float(statistics.median(values))


def _verdict(target: Target, ratio: float | None) -> str:
    if ratio is None:
        return "not measured"
    met = ratio >= target.bound if target.at_least else ratio <= target.bound
    return "met" if met else "missed"
