"""The places and points that stand beside the names of a list."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from django.utils.translation import gettext as _

from club.members.names import plain_key
from club.roster.reading.cells import Row, Unreadable
from club.roster.reading.name_cells import POINTS_UNIT
from club.roster.reading.sheet import Sheet

NUMBERING = -1  # In place of a column: the number in front of each name.

_PLACE_HEADING = re.compile(
    r"(\w+ )?(place|placing|rank|pos|position|poradi|por|misto|umisteni|platz|platzierung|pl|rang)"
    r"\W*"
)
_SCORE = "points|pts|score|body|bodu|skore|punkte|pkt"
_TOTAL = "total|sum|celkem|soucet|summe|gesamt"
_POINTS_HEADING = re.compile(rf"(pocet )?(({_SCORE}|{_TOTAL})\W*){{1,2}}")
# Shared places are written =3, T3, 3= or 3.–4.
_PLACE = re.compile(r"[=Tt(#]?(\d{1,4})(?:st|nd|rd|th|[.):=]|[.,]0+)?(?: ?[-–/] ?\d{1,4}\.?)?")
_SHARED_UNTIL = re.compile(r"[-–/] ?(\d+)\.?$")
_POINTS = re.compile(rf"([-+]?\d{{1,6}}(?:[.,]\d+)?)\.?{POINTS_UNIT}")
_NOTHING = ("-", "–", "—", "x", "X", "×")
_THOUSANDS = re.compile(r"\d[.,]\d{3}")


@dataclass(frozen=True)
class Figures:
    """A sheet's columns of numbers, read down the rows that have a name."""

    sheet: Sheet
    rows: Sequence[Row]

    @property
    def columns(self) -> list[int]:
        others = (each for each in self.sheet.filled_columns if each not in self.sheet.columns)
        return [each for each in (NUMBERING, *others) if self._has_figures(each)]

    def likely_places(self, points: int | None) -> int | None:
        """The only column that is headed so, or else the first unheaded one that could be."""
        rest = [each for each in self.columns if each != points]
        if headed := [each for each in rest if _PLACE_HEADING.fullmatch(self._heading(each))]:
            return headed[0] if len(headed) == 1 else None
        unheaded = (each for each in rest if self._heading(each) in ("", "#"))
        return next(filter(self._ranks, unheaded), None)

    def plain_points(self, places: int | None) -> int | None:
        """The only column that is headed so, or else an unheaded one alone after the names."""
        rest = [each for each in self.columns if each != places]
        if headed := [each for each in rest if _POINTS_HEADING.fullmatch(self._heading(each))]:
            return headed[0] if len(headed) == 1 else None
        if len(rest) != 1 or rest[0] < min(self.sheet.columns) or self._heading(rest[0]):
            return None
        return None if places is None and self._ranks(rest[0], spread=2) else rest[0]

    def without_a_result(self, places: int | None, points: int | None) -> set[Row]:
        """The rows that are blank in these columns, as those of members who did not come are."""
        if not (used := [each for each in (places, points) if each is not None]):
            return set()
        blank = {row for row in self.rows if not any(self._cell(row, each) for each in used)}
        if places is not None and points is None:  # Blank also shares a place that is skipped.
            cells = [self._cell(row, places) for row in self.rows]
            for at, cell in enumerate(cells):
                end, below = _SHARED_UNTIL.search(cell), next(filter(None, cells[at + 1 :]), "")
                until = int(end[1]) if end else (_place_in(below) or 1) - 1
                if _place_in(cell) == at + 1:
                    blank -= set(self.rows[at:until])
        return blank

    def places(self, column: int) -> list[int]:
        """A blank shares the place above it, if the list is in order. Raises Unreadable."""
        found = [_place_in(self._cell(row, column)) for row in self.rows]
        in_order = all(one <= other for one, other in pairwise(filter(None, found)))
        places: list[int] = []
        for row, place in zip(self.rows, found, strict=True):
            if place is None and (self._cell(row, column) or not (places and in_order)):
                raise _unreadable(row, _("Line %(line)d has no place: “%(text)s”."))
            places.append(place or places[-1])
        return places

    def points(self, column: int) -> list[float]:
        """Each row's points in this column. Raises Unreadable."""
        points = []
        for row in self.rows:
            if (value := _points_in(self._cell(row, column))) is None:
                raise _unreadable(row, _("Line %(line)d has no points: “%(text)s”."))
            points.append(round(value, 6))  # A workbook's sums can be a hair apart.
        for row in self.rows if max(points) >= 100 else ():
            if _THOUSANDS.fullmatch(row.cell(column)):
                said = _(
                    "Write the points of line %(line)d without a mark for thousands: “%(text)s”."
                )
                raise _unreadable(row, said)
        return points

    def _cell(self, row: Row, column: int) -> str:
        if column != NUMBERING:
            return "" if row.cell(column) in _NOTHING else row.cell(column)
        number = _PLACE.match(row.cell(min(self.sheet.columns)))
        return number[0] if number else ""

    def _heading(self, column: int) -> str:
        heading = "" if column == NUMBERING else self.sheet.heading(column)
        return plain_key(heading) or heading

    def _has_figures(self, column: int) -> bool:
        """Whether the column has numbers, or a heading that says so and must not be passed over."""
        cells, heading = [self._cell(row, column) for row in self.rows], self._heading(column)
        if any(cells) and (_PLACE_HEADING.fullmatch(heading) or _POINTS_HEADING.match(heading)):
            return True
        numbers = sum(_points_in(each) is not None or _place_in(each) is not None for each in cells)
        return numbers > len(cells) / 2 or (numbers > 0 and numbers == sum(map(bool, cells)))

    def _ranks(self, column: int, spread: int = 1) -> bool:
        """Whether its numbers could be places, or with a `spread` places that have gaps."""
        places = [_place_in(cell) for row in self.rows if (cell := self._cell(row, column))]
        ordered = sorted(filter(None, places))
        fits = all(place <= position * spread for position, place in enumerate(ordered, 1))
        return fits and None not in places


def _place_in(cell: str) -> int | None:
    return int(match[1]) or None if (match := _PLACE.fullmatch(cell)) else None


def _points_in(cell: str) -> float | None:
    text = cell.lower().replace("−", "-").replace("–", "-")
    return float(match[1].replace(",", ".")) if (match := _POINTS.fullmatch(text)) else None


def _unreadable(row: Row, message: str) -> Unreadable:
    return Unreadable(message % {"line": row.line, "text": " ".join(row.filled)[:60]})
