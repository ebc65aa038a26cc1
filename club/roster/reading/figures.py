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
    r"#|(place|rank|pos|position|poradi|por|misto|umisteni|platz|pl|rang)\W*"
)
_POINTS_HEADING = re.compile(r"\b(points|pts|score|body|bodu|skore|punkte|pkt)\b")
_TOTAL_HEADING = re.compile(r"\b(total|sum|celkem|soucet|summe|gesamt\w*)\b")
# Shared places are written =3, T3, 3= or 3.–4.
_PLACE = re.compile(r"[=Tt(#]?(\d{1,4})(?:st|nd|rd|th|[.):=]|[.,]0+)?(?: ?[-–/] ?\d{1,4}\.?)?")
_POINTS = re.compile(rf"([-+]?\d{{1,6}}(?:[.,]\d+)?)\.?{POINTS_UNIT}")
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

    def likely_places(self) -> int | None:
        headed = (each for each in self.columns if _PLACE_HEADING.fullmatch(self._heading(each)))
        unheaded = (each for each in self.columns if not self._heading(each) and self._ranks(each))
        return next(headed, next(unheaded, None))

    def likely_points(self) -> int | None:
        """A column that is headed so, or else the last after the names."""
        rest = [each for each in self.columns if each not in (NUMBERING, self.likely_places())]
        for heading in (_TOTAL_HEADING, _POINTS_HEADING):
            if headed := [each for each in rest if heading.search(self._heading(each))]:
                return headed[-1]
        return next((each for each in reversed(rest) if each > min(self.sheet.columns)), None)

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
            if (value := _points_in(row.cell(column))) is None:
                raise _unreadable(row, _("Line %(line)d has no points: “%(text)s”."))
            points.append(value)
        for row in self.rows if max(points) >= 100 else ():
            if _THOUSANDS.fullmatch(row.cell(column)):
                said = _(
                    "Write the points of line %(line)d without a mark for thousands: “%(text)s”."
                )
                raise _unreadable(row, said)
        return points

    def _cell(self, row: Row, column: int) -> str:
        if column != NUMBERING:
            return row.cell(column)
        number = _PLACE.match(row.cell(min(self.sheet.columns)))
        return number[0] if number else ""

    def _heading(self, column: int) -> str:
        heading = "" if column == NUMBERING else self.sheet.heading(column)
        return plain_key(heading) or heading

    def _has_figures(self, column: int) -> bool:
        """Whether the column has numbers, or a heading that says so and must not be passed over."""
        cells, heading = [self._cell(row, column) for row in self.rows], self._heading(column)
        if any(cells) and (_PLACE_HEADING.fullmatch(heading) or _POINTS_HEADING.search(heading)):
            return True
        numbers = sum(_points_in(each) is not None or _place_in(each) is not None for each in cells)
        return numbers > len(cells) / 2 or (numbers > 0 and numbers == sum(map(bool, cells)))

    def _ranks(self, column: int) -> bool:
        """Whether its numbers could be places: each has at most so many ahead of it, less one."""
        try:
            places = sorted(self.places(column))
        except Unreadable:
            return False
        return all(place <= position for position, place in enumerate(places, 1))


def _place_in(cell: str) -> int | None:
    return int(match[1]) or None if (match := _PLACE.fullmatch(cell)) else None


def _points_in(cell: str) -> float | None:
    text = cell.lower().replace("−", "-").replace("–", "-")
    return float(match[1].replace(",", ".")) if (match := _POINTS.fullmatch(text)) else None


def _unreadable(row: Row, message: str) -> Unreadable:
    return Unreadable(message % {"line": row.line, "text": " ".join(row.filled)[:60]})
