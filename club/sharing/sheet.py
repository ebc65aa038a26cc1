"""A table of standings, told once for the picture, the text, the page, the diplomas and the CSV."""

import unicodedata
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from django.template.defaultfilters import floatformat
from django.utils.text import slugify

from game.engine import Rules


@dataclass(frozen=True)
class Column:
    key: str  # The CSV's header, which is the same in every language.
    label: str
    in_picture: int = 0  # Its position there, from 1.


@dataclass(frozen=True)
class Cell:
    value: float | Decimal | None
    dropped: bool = False

    def __str__(self) -> str:
        """The figure as on the standings' own page.

        Only a league, which counts hundredths, has Decimals.
        """
        if self.value is None:
            return "–"
        return floatformat(self.value, 2 if isinstance(self.value, Decimal) else -1)


@dataclass(frozen=True)
class SheetRow:
    rank: int
    name: str
    cells: list[Cell]  # One for each column.
    remark: str = ""  # Why it stands here, where the points alone do not say.
    erased: bool = False
    deciding: int = 0  # The column that gave it its place: the points, or a finalist's final.


@dataclass(frozen=True)
class Sheet:
    """Standings ready to hand out, in the language and time zone that they were made in."""

    club: str
    rules: Rules
    title: str
    dates: str
    day: date  # The last one, so far.
    not_final: str  # Why not, or empty.
    columns: list[Column]  # The first holds the points.
    rows: list[SheetRow]  # Best first.
    duraks: list[SheetRow]  # Of the night.
    notes: list[str]
    address: str  # Of the night's or the season's own page.

    @property
    def file_name(self) -> str:
        """A name for its files, without an extension."""
        return slugify(f"{self.title} {self.day}", allow_unicode=True)

    def as_text(self) -> str:
        """The standings for a chat, whose letters differ in width, so nothing is lined up."""
        lines = [
            f"{row.rank}. {isolated(row.name)} – {self._figure(row)}"
            + (f" ({row.remark})" if row.remark else "")
            for row in self.rows
        ]
        heading = [self.club, self.title, self.dates, *filter(None, [self.not_final])]
        return "\n\n".join("\n".join(part) for part in (heading, lines, self.notes) if part)

    def _figure(self, row: SheetRow) -> str:
        figure = str(row.cells[row.deciding])
        return f"{self.columns[row.deciding].label}: {figure}" if row.deciding else figure


def isolated(name: str) -> str:
    """A right-to-left name would otherwise swap the figures on either side of it."""
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name):
        return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
    return name
