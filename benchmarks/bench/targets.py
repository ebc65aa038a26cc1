"""The six targets. Each is a bound on the ratio of two measured figures."""

from typing import NamedTuple

OURS, FLAT_FILE, MEMORY = "ours", "flat_file", "memory"

Figure = tuple[str, str, str]  # A measurement, a server and a key.


class Target(NamedTuple):
    text: str
    ours: Figure
    against: tuple[Figure, ...]  # The lowest of these counts.
    bound: float
    at_least: bool = False

    def verdict(self, ratio: float | None) -> str:
        if ratio is None:
            return "not measured"
        met = ratio >= self.bound if self.at_least else ratio <= self.bound
        return "met" if met else "missed"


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

# Each measurement, with its server, that some target needs.
COMPARED = {figure[:2] for each in TARGETS.values() for figure in (each.ours, *each.against)}
