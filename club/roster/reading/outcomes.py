"""What reading a roster takes and gives."""

from dataclasses import dataclass, field
from typing import NamedTuple

from game.runtime.refused import Refused

MAX_MEGABYTES = 2
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_UNPACKED_MEGABYTES = 10
MAX_NAMES = 5_000
MAX_ROWS = MAX_NAMES + 100  # Not empty. Leaves room for titles and headers.
MAX_COLUMNS = 64


@dataclass(frozen=True, slots=True)
class Choices:
    """The organiser's answers. Blank leaves it to the reader."""

    encoding: str = ""
    sheet: str = ""
    column: str = ""


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Entry(NamedTuple):
    line: int
    text: str


@dataclass(slots=True)
class Reading:
    names: list[Entry] = field(default_factory=list)
    skipped: list[Entry] = field(default_factory=list)  # Titles, totals, rows without a name.
    encoding: str = ""  # Blank for a workbook.

    @property
    def texts(self) -> list[str]:
        return [entry.text for entry in self.names]


class Option(NamedTuple):
    value: str
    label: str
    sample: str


class Unreadable(Refused):
    """Its message names the cause and what to do."""

    def __init__(self, message: str) -> None:
        super().__init__("unreadable", message)


class Ambiguous(Unreadable):
    """The organiser must choose: `question` is the field of `Choices` that takes the answer."""

    def __init__(self, message: str, question: str, options: list[Option]) -> None:
        super().__init__(message)
        self.question, self.options = question, options


def sample_of(texts: list[str]) -> str:
    return ", ".join(text[:40] for text in texts[:4]) + (", …" if len(texts) > 4 else "")
