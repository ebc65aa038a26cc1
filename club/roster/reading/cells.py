"""Rows of tidy cells, whichever kind of file they came from, and the limits on them."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from club.sharing.csv_files import unguarded
from game.runtime.refused import Refused

MAX_MEGABYTES = 2
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_NAMES = 5_000
MAX_ROWS = MAX_NAMES + 100  # Not empty. Leaves room for titles and headers.
MAX_COLUMNS = 64
MAX_CELL_LENGTH = 200

SPREADSHEET_ERROR = re.compile(r"#[A-ZÁÍ/_0]{3,}[!?]|#N/A|#NV|#NENÍ_K_DISPOZICI")

# What pasting from the web leaves behind: soft hyphens, zero-width spaces, direction marks.
_DEBRIS = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u202a\u202c\u2060\ufeff"))
# A ruled line, or the fence around a list that was copied from a chat.
_DECORATION = re.compile(r"(```\w*|[-=_|: ]{3,})?")


class Unreadable(Refused):
    """A file or text that cannot be read as a list. The message says why, and what to do."""

    def __init__(self, message: str) -> None:
        super().__init__("unreadable", message)


class Row(NamedTuple):
    line: int  # As an editor or a spreadsheet counts. Names side by side share one.
    cells: tuple[str, ...]

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def filled_rows(numbered: Iterable[tuple[int, list[str]]]) -> list[Row]:
    """The rows that hold something, tidied. It stops at one more than MAX_ROWS."""
    rows = (Row(line, tuple(map(_tidy, cells[:MAX_COLUMNS]))) for line, cells in numbered)
    filled = (row for row in rows if not _DECORATION.fullmatch("".join(row.cells)))
    return list(islice(filled, MAX_ROWS + 1))


def _tidy(cell: str) -> str:
    return cell and unguarded(" ".join(cell.translate(_DEBRIS).split())[:MAX_CELL_LENGTH])
