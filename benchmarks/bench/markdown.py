"""The summary as Markdown tables."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from benchmarks.bench.schedule import FLAT_FILE, HALLS, MEMORY, OURS
from benchmarks.bench.summary import GENERATOR_LIMIT, TARGETS

Summary = Mapping[str, Any]

SERVERS = {
    OURS: "Pepan Durak",
    FLAT_FILE: "boardgame.io, flat file",
    MEMORY: "boardgame.io, memory",
}
LATENCY = {"p50_ms": "p50 ms", "p99_ms": "p99 ms"}
FLAT_OUT = {
    "moves_per_second": "Moves/s",
    **LATENCY,
    "cpu_ms_per_move": "CPU ms/move",
    "bytes_per_move": "Bytes/move",
    "memory_mb": "Memory MB",
    "generator_cores": "Generator, cores",
}
HUMAN_PACE = {"moves": "Moves timed", **LATENCY, "cpu_ms_per_move": "CPU ms/move"}


def render(summary: Summary) -> str:
    measured = summary["measurements"]
    sections = [
        _table("Targets", ["Ratio", "Target", "Median", "Range", "Verdict"], _targets(summary)),
        _halls("Flat out", "flat_out", FLAT_OUT, measured),
        _halls("At a human pace", "human_pace", HUMAN_PACE, measured),
        _table(
            "Start-up",
            ["Server", "Seconds, from an empty folder"],
            ([SERVERS[s], _number(f["seconds"])] for s, f in measured.get("start_up", {}).items()),
        ),
        " ".join(_notes(summary)),
    ]
    return "\n\n".join(filter(None, sections))


def _targets(summary: Summary) -> Iterator[list[str]]:
    for name, target in TARGETS.items():
        ratio, spread = summary["ratios"][name], summary["spreads"][name]
        yield [
            target.text,
            f"{target.bound:g}× or {'more' if target.at_least else 'less'}",
            f"{ratio:.2f}×" if spread else "",
            f"{spread['lowest']:.2f}–{spread['highest']:.2f}" if spread else "",
            summary["targets"][name],
        ]


def _halls(title: str, pace: str, columns: Mapping[str, str], measured: Summary) -> str:
    rows = (
        [
            f"1, with {hall.spectators} spectators" if hall.tables == 1 else str(hall.tables),
            SERVERS[server],
            *(_number(figures[key]) for key in columns),
        ]
        for name, hall in reversed(HALLS.items())
        for server, figures in measured.get(f"{pace}_{name}", {}).items()
    )
    return _table(title, ["Tables", "Server", *columns.values()], rows)


def _notes(summary: Summary) -> Iterator[str]:
    machine, generator = summary["machine"], summary["generator"]
    yield f"{machine['cores']} cores, {machine['system']}, Python {machine['python']}."
    yield f"Server processes: {summary['plan']['workers']}. Every viewer got every move."
    yield f"The load generator used at most {generator['busiest_cores']:.0%} of a core,"
    if generator["is_the_limit"]:
        yield f"over {GENERATOR_LIMIT:.0%}, so it may have been the limit."
    else:
        yield "so it was not the limit."
    if summary["peer_missing"]:
        yield f"boardgame.io was not measured: {summary['peer_missing']}."


def _table(title: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    body = list(rows)
    lines = [f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(headings), *body)]
    return "\n".join([f"### {title}", "", *lines]) if body else ""


def _number(value: float) -> str:
    decimals = 0 if value >= 100 or value == int(value) else 1 if value >= 3 else 2
    return f"{value:,.{decimals}f}"
