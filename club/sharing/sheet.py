"""A table of standings, told once for the picture, the text, the page, the diplomas and the CSV."""

import unicodedata
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from django.template.defaultfilters import floatformat
from django.utils.text import slugify


@dataclass(frozen=True)
class Column:
    key: str  # The CSV's header, which is the same in every language.
    label: str
    in_picture: bool = False


@dataclass(frozen=True)
class Cell:
    value: float | Decimal | None
    dropped: bool = False

    def __str__(self) -> str:
        """As on the standings' own page. Only a league, which counts hundredths, has Decimals."""
        if self.value is None:
            return "–"
        return floatformat(self.value, 2 if isinstance(self.value, Decimal) else -1)


@dataclass(frozen=True)
class Line:
    rank: int
    name: str
    cells: list[Cell]  # One for each column.
    remark: str = ""  # Why it stands here, where the points alone do not say.
    erased: bool = False

    @property
    def points(self) -> Cell:
        return self.cells[0]


@dataclass(frozen=True)
class Sheet:
    """Its words and days are those of the language and time zone that it was made in."""

    club: str
    title: str
    dates: str
    day: date  # The last one, so far.
    is_over: bool
    columns: list[Column]  # The first holds the points.
    lines: list[Line]  # Best first.
    duraks: list[Line]  # Of the night.
    notes: list[str]
    address: str  # Of the night's or the season's own page.
    tie_rule: str = ""  # Where ties are common, a picture says this once instead of at each.

    @property
    def file_name(self) -> str:
        """Without an extension."""
        return slugify(f"{self.title} {self.day}", allow_unicode=True)

    def as_text(self) -> str:
        """For a chat, whose letters differ in width, so nothing is lined up."""
        lines = [
            f"{line.rank}. {isolated(line.name)} – {line.points}"
            + (f" ({line.remark})" if line.remark else "")
            for line in self.lines
        ]
        parts = [self.club, self.title, self.dates], lines, self.notes
        return "\n\n".join("\n".join(part) for part in parts if part)


def isolated(name: str) -> str:
    """A right-to-left name would otherwise swap the figures on either side of it."""
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name):
        return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
    return name
