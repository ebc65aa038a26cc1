"""What becomes of each row of a roster, and adding the new names."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import StrEnum, auto
from typing import NamedTuple

from django.contrib.auth.hashers import make_password
from django.utils.translation import gettext as _

from club.members.models import Player
from club.members.names import checked_name, plain_key, typed_key
from club.roster.logged import Logged
from club.roster.reading.cells import Row
from club.roster.reading.columns import Sheet
from club.roster.reading.headers import heading_of
from club.roster.reading.roster import Roster
from club.roster.reading.text import as_utf8
from club.site.action_log import log_action
from game.runtime import news
from game.runtime.locking import exclusive
from game.runtime.refused import Refused

# Adding this many holds up the moves of live matches for a few milliseconds.
_NAMES_A_TRANSACTION = 50
_SPREADSHEET_ERROR = re.compile(r"#[A-ZÁÍ/_0]{3,}[!?]|#N/A|#NV|#NENÍ_K_DISPOZICI")


class Fate(StrEnum):
    NEW = auto()
    DOUBTFUL = auto()
    KNOWN = auto()
    REPEATED = auto()
    REFUSED = auto()
    LEFT_OUT = auto()


class Line(NamedTuple):
    sheet: Sheet
    row: Row
    fate: Fate
    name: str  # In a row that is left out, blank unless it could be added after all.
    remark: str

    @property
    def can_be_added(self) -> bool:
        return bool(self.name) and self.fate in (Fate.NEW, Fate.DOUBTFUL, Fate.LEFT_OUT)

    @property
    def needs_a_look(self) -> bool:
        return bool(self.remark) and self.fate is not Fate.KNOWN


def lines_of(roster: Roster) -> Iterator[Line]:
    """Every row of the sheets in use."""
    members = list(Player.objects.values_list("username", "plain_key"))
    known = {typed_key(name) for name, _plain in members}
    alike = {plain: name for name, plain in members}
    seen = set()
    for sheet in roster.used:
        body = {row.line for row in sheet.body}
        headings = sheet.possible_headings()
        for row in sheet.rows:
            name, remark = sheet.name_in(row, sheet.columns), ""
            key = typed_key(name)
            try:
                name, problem = checked_name(_undamaged(name, roster.encoding)), ""
            except Refused as refusal:
                problem = str(refusal)
            if not name or row.line not in body:
                name = "" if problem or key in known else name
                is_plain = row is sheet.header and any(map(heading_of, row.filled))
                remark = "" if is_plain else _("Not taken for a name.")
                yield Line(sheet, row, Fate.LEFT_OUT, name, remark)
                continue
            if key in seen:
                fate, remark = Fate.REPEATED, _("Stands twice in the list.")
            elif key in known:
                fate, remark = Fate.KNOWN, _("Already in the club.")
            elif problem:
                fate, remark = Fate.REFUSED, problem
            elif row in headings:
                fate, remark = Fate.DOUBTFUL, _("This may be a heading, and not a name.")
            else:
                fate = Fate.NEW
                if (other := alike.setdefault(plain_key(name), name)) != name:
                    remark = _("This may be the same person as %(other)s.") % {"other": other}
            seen.add(key)
            yield Line(sheet, row, fate, name, remark)


def add_players(names: Sequence[str], by: Player | None) -> int:
    """Add the checked names that are still free, unclaimed. Gives how many that were."""
    players = list({typed_key(name): name for name in names}.items())
    added = 0
    for start in range(0, len(players), _NAMES_A_TRANSACTION):
        batch = {
            key: Player(username=name, password=make_password(None))
            for key, name in players[start : start + _NAMES_A_TRANSACTION]
        }
        with exclusive():
            alike = Player.objects.filter(plain_key__in=[plain_key(key) for key in batch])
            taken = {typed_key(name) for name in alike.values_list("username", flat=True)}
            free = [player for key, player in batch.items() if key not in taken]
            added += len(Player.objects.bulk_create(free))
    if added:
        log_action(by, Logged.ROSTER_IMPORTED, count=added)
        news.changed("lobby")
    return added


def _undamaged(text: str, encoding: str) -> str:
    """Refuse a name that was already garbled when the file was saved."""
    in_code_page = encoding and not encoding.lower().startswith("utf")
    if "\ufffd" in text or (in_code_page and "?" in text):
        raise Refused(
            "letter_lost",
            _("A letter was lost when the file was saved. Save it as “CSV UTF-8” or xlsx."),
        )
    for code_page in ("cp1252", "cp1250"):
        with suppress(UnicodeError):
            if original := as_utf8(text.encode(code_page)):
                message = _("Its accents are garbled in the file. It was probably “%(name)s”.")
                raise Refused("name_garbled", message % {"name": original[:60]})
    if _SPREADSHEET_ERROR.fullmatch(text):
        raise Refused("spreadsheet_error", _("That is a spreadsheet’s error, not a name."))
    return text
