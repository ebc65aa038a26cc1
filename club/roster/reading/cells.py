"""Rows of tidy cells, whichever kind of file they came from."""

import re
from collections.abc import Iterable
from itertools import islice

from django.utils.translation import gettext as _

from club.roster.csv_format import unguarded
from club.roster.reading.outcomes import MAX_COLUMNS, MAX_NAMES, MAX_ROWS, Row, Unreadable

# What pasting from the web leaves behind: soft hyphens, zero-width spaces, direction marks.
_DEBRIS = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u202a\u202c\u2060\ufeff"))
# A ruled line, or the fence around a list that was copied from a chat.
_DECORATION = re.compile(r"```\w*|[-=_|: ]{3,}")


def filled_rows(numbered: Iterable[tuple[int, Iterable[str]]]) -> list[Row]:
    rows = []
    for line, cells in numbered:
        tidy = [" ".join(cell.translate(_DEBRIS).split()) for cell in islice(cells, MAX_COLUMNS)]
        if any(tidy) and not _DECORATION.fullmatch("".join(tidy)):
            rows.append(Row(line, tuple(map(unguarded, tidy))))
        if len(rows) > MAX_ROWS:
            raise too_many_names()
    return rows


def too_many_names() -> Unreadable:
    return Unreadable(
        _("The list is too long. The most names in one file: %(limit)d.") % {"limit": MAX_NAMES}
    )
