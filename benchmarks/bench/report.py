"""The summary as Markdown tables."""

from collections.abc import Iterator, Mapping
from typing import Any

from benchmarks.bench.neighbours import BOT_TABLES, LOBBIES, SIGN_INS, WALLS, WATCHED
from benchmarks.bench.schedule import ENDURANCE_MATCHES, HALLS
from benchmarks.bench.summary import GENERATOR_LIMIT
from benchmarks.bench.targets import FLAT_FILE, MEMORY, OURS, TARGETS
from benchmarks.markdown import table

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
TIMED = {"moves": "Moves timed", **LATENCY}
HUMAN_PACE = {**TIMED, "cpu_ms_per_move": "CPU ms/move"}

ONE_TABLE = {
    "table_alone": "Nothing",
    "table_beside_bots": f"{BOT_TABLES} tables of strong bots ({{bot_moves:.0f}} moves)",
    "table_beside_sign_ins": (
        f"{SIGN_INS} people signing in at once (all in after {{last_sign_in_seconds:.1f}} s)"
    ),
}
ONLOOKERS = {"hall_unwatched": "None", "hall_watched": f"{LOBBIES} lobbies and {WALLS} walls"}
FINISHED = {f"after_{count}_matches": f"{count:,}" for count in ENDURANCE_MATCHES}


def render(summary: Summary) -> str:
    measured = summary["measurements"]
    sections = [
        table("Targets", ["Ratio", "Target", "Median", "Range", "Verdict"], _targets(summary)),
        _halls("Flat out", "flat_out", FLAT_OUT, measured),
        _halls("At a human pace", "human_pace", HUMAN_PACE, measured),
        _ours("One table", "Beside", ONE_TABLE, TIMED | {"worst_ms": "Worst ms"}, measured),
        _ours(
            f"{WATCHED.tables} tables at a human pace",
            "Pages open",
            ONLOOKERS,
            HUMAN_PACE | {"pages_fetched": "Pages fetched"},
            measured,
        ),
        _ours("Endurance", "Finished matches", FINISHED, {"memory_mb": "Memory MB"}, measured),
        table(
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
    return table(title, ["Tables", "Server", *columns.values()], rows)


def _ours(
    title: str,
    first_heading: str,
    labels: Mapping[str, str],
    columns: Mapping[str, str],
    measured: Summary,
) -> str:
    rows = (
        [label.format_map(figures), *(_number(figures[key]) for key in columns)]
        for name, label in labels.items()
        for figures in measured.get(name, {}).values()
    )
    return table(title, [first_heading, *columns.values()], rows)


def _notes(summary: Summary) -> Iterator[str]:
    machine, generator = summary["machine"], summary["generator"]
    yield f"{machine['cores']} cores, {machine['system']}, Python {machine['python']}."
    yield f"Server processes: {summary['plan']['workers']}. Every viewer got every move."
    if busiest := generator["busiest_cores"]:
        yield f"The load generator used at most {busiest:.0%} of a core,"
        if too_busy := ", ".join(generator["too_busy_in"]):
            yield f"over {GENERATOR_LIMIT:.0%}, so it may have been the limit in {too_busy}."
        else:
            yield "so it was not the limit."
    if "after_10000_matches" not in summary["measurements"]:
        yield "The last target takes some minutes more: add --full, or run --scenarios endurance."
    if summary["peer_missing"]:
        yield f"boardgame.io was not measured: {summary['peer_missing']}."


def _number(value: float) -> str:
    decimals = 0 if value >= 100 or value == int(value) else 1 if value >= 3 else 2
    return f"{value:,.{decimals}f}"
