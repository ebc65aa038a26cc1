"""Turns the runs into medians, ratios and verdicts: the object that `--json` prints."""

import os
import platform
import statistics
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from benchmarks.bench.schedule import Plan, Runs
from benchmarks.bench.targets import COMPARED, TARGETS, Target

# A generator that is busier than this may be what limits the moves a second.
GENERATOR_LIMIT = 0.8


def summarise(plan: Plan, runs: Runs, peer_missing: str | None) -> dict[str, Any]:
    ratios = {name: _ratios(target, runs) for name, target in TARGETS.items()}
    medians = {name: _median(each) if each else None for name, each in ratios.items()}
    return {
        "ratios": medians,
        "spreads": {
            name: {"lowest": min(each), "highest": max(each), "runs": each} if each else None
            for name, each in ratios.items()
        },
        "targets": {name: TARGETS[name].verdict(ratio) for name, ratio in medians.items()},
        "generator": _generator(runs),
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


def _generator(runs: Runs) -> dict[str, Any]:
    shares = {
        (name, server): max(figures.get("generator_cores", 0.0) for figures in each)
        for name, servers in runs.items()
        for server, each in servers.items()
    }
    too_busy = [measurement for measurement, share in shares.items() if share > GENERATOR_LIMIT]
    return {
        "busiest_cores": max(shares.values(), default=0.0),
        "too_busy_in": [f"{name} ({server})" for name, server in too_busy],
        "limits_a_target": not COMPARED.isdisjoint(too_busy),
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
