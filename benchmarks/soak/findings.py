"""What a soak did, and the faults that it found."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum


class Check(StrEnum):
    LOST = "No acknowledged move is lost, and none is played twice"
    STUCK = "No match is stuck"
    LEAK = "No frame shows a hidden card"
    SEATED_TWICE = "Nobody is seated twice in a night"
    NIGHT_ENDS = "Every night ends, after the rounds that were planned"
    RATINGS = "Each result is rated once, and ratings equal a rebuild"
    PROCESSES = "No Redis or other process piles up"
    TRACEBACK = "No traceback is logged"


@dataclass
class Findings:
    counts: Counter[str] = field(default_factory=Counter)
    faults: dict[Check, list[str]] = field(default_factory=lambda: {check: [] for check in Check})

    @property
    def passed(self) -> bool:
        return not any(self.faults.values())

    def fault(self, check: Check, *descriptions: str) -> None:
        self.faults[check] += descriptions
