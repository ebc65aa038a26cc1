"""A sheet of a workbook, or a whole text file, and the names that its columns give."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import permutations

from club.roster.reading.cells import Row
from club.roster.reading.name_cells import bare_name

Columns = tuple[int, ...]  # Counted from 0. Their cells are joined with a space.
EVERY_CELL: Columns = (-1,)  # Each cell is a name of its own.

# These are marks only if every row has one: 50 Cent is a name.
_WEAK_MARK = re.compile(r"^(\d+ |-)")


@dataclass(eq=False)
class Sheet:
    title: str  # Blank for text.
    rows: list[Row]
    header: Row | None = None
    body: list[Row] = field(default_factory=list)  # Without titles, headers, comments and totals.
    options: list[Columns] = field(default_factory=list)  # Several are a question.
    is_export: bool = False  # Our own: whatever a name looks like, it is one.

    @property
    def columns(self) -> Columns:
        """The columns of names. Empty while that is a question."""
        return self.options[0] if len(self.options) == 1 else ()

    @cached_property
    def filled_columns(self) -> list[int]:
        return sorted({index for row in self.rows for index, cell in enumerate(row.cells) if cell})

    def heading(self, column: int) -> str:
        return self.header.cell(column) if self.header else ""

    def names(self, columns: Columns) -> list[str]:
        """What these columns hold in the body, whether or not each is a name."""
        return [name for row in self.body for name in self.names_in(row, columns)]

    def names_in(self, row: Row, columns: Columns) -> list[str]:
        """What these columns hold in one row: at most one name, except with EVERY_CELL."""
        if columns == EVERY_CELL:
            return list(filter(None, map(self._bare, row.filled)))
        parts = [part for index in columns if (part := self._bare(row.cell(index)))]
        # A "Name" column beside "Surname" or "Vorname" may hold the whole name after all.
        for whole, half in permutations(parts, 2):
            if len(parts) == 2 and whole != half and f" {half} " in f" {whole} ":
                return [whole]
        return [" ".join(parts)] if parts else []

    def _bare(self, cell: str) -> str:
        if self.is_export:
            return cell
        return _WEAK_MARK.sub("", bare_name(cell)) if self._is_marked else bare_name(cell)

    @cached_property
    def _is_marked(self) -> bool:
        return len(self.body) > 1 and all(_WEAK_MARK.match(row.filled[0]) for row in self.body)
