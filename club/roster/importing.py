"""What an import would do with each row of a roster, and adding the new names."""

from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from django.contrib.auth.hashers import make_password
from django.utils.translation import gettext as _

from club.members.likeness import Likeness, Namesake, likeness_keys, namesakes
from club.members.models import Player
from club.members.names import checked_name, plain_key, tidy_name, typed_key
from club.roster.logged import Logged
from club.roster.reading.cells import Row
from club.roster.reading.entries import Entry, Verdict, entries_of
from club.roster.reading.roster import Roster
from club.roster.reading.sheet import Sheet
from club.site.action_log import log_action
from game.runtime import news
from game.runtime.locking import exclusive
from game.runtime.refused import Refused

# Adding this many holds up the moves of live matches for a few milliseconds.
_NAMES_A_TRANSACTION = 50


class Status(StrEnum):
    NEW = auto()  # The only one that is added unless the organiser says otherwise.
    DOUBTFUL = auto()
    KNOWN = auto()
    RENAMED = auto()  # A member's earlier name, which somebody else may have by now.
    REPEATED = auto()
    REFUSED = auto()
    LEFT_OUT = auto()


class PlannedRow(NamedTuple):
    sheet: Sheet
    row: Row
    status: Status
    name: str  # In a row that is left out, blank unless it could be added after all.
    remark: str

    @property
    def can_be_added(self) -> bool:
        is_barred = self.status in (Status.KNOWN, Status.REPEATED, Status.REFUSED)
        return bool(self.name) and not is_barred

    @property
    def needs_a_look(self) -> bool:
        return bool(self.remark) and self.status is not Status.KNOWN


def plan_import(*rosters: Roster) -> Iterator[PlannedRow]:
    """Every row of the sheets in use, compared with the club and with the rows before it."""
    entries = [
        (sheet, entry)
        for roster in rosters
        for sheet in roster.used
        for entry in entries_of(sheet, roster.encoding)
    ]
    members = namesakes(entry.name for _sheet, entry in entries)
    listed: set[str] = set()
    new: dict[str | bytes, str] = {}
    for sheet, entry in entries:
        name, closest = tidy_name(entry.name), next(iter(members[entry.name]), None)
        if entry.verdict is Verdict.NOT_A_NAME:
            is_barred = _problem_with(entry) or (closest and closest.likeness is Likeness.SAME)
            name = "" if is_barred else name
            yield PlannedRow(sheet, entry.row, Status.LEFT_OUT, name, entry.reason)
            continue
        status, remark = _compared_with_the_club(entry, closest)
        keys = likeness_keys(name)
        if typed_key(name) in listed:
            status, remark = Status.REPEATED, _("Stands twice in the list.")
        elif status is Status.NEW and not sheet.is_export:
            if twins := [new[key] for key in keys if key in new]:
                status, remark = Status.DOUBTFUL, _may_be(min(twins))
            else:
                new |= dict.fromkeys(keys, name)
        listed.add(typed_key(name))
        yield PlannedRow(sheet, entry.row, status, name, remark)


def add_players(names: Sequence[str], by: Player | None) -> int:
    """Add those of the checked names that are still free, unclaimed, and return how many."""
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


def _compared_with_the_club(entry: Entry, closest: Namesake | None) -> tuple[Status, str]:
    if closest and closest.likeness is Likeness.SAME:
        return Status.KNOWN, _("Already in the club.")
    if problem := _problem_with(entry):
        return Status.REFUSED, problem
    if closest and closest.likeness is Likeness.EARLIER:
        remark = _("Already in the club, now as %(name)s.") % {"name": closest.player.username}
        return Status.RENAMED, remark
    if closest:
        return Status.DOUBTFUL, _may_be(closest.player.username)
    return Status.DOUBTFUL if entry.verdict is Verdict.DOUBTFUL else Status.NEW, entry.reason


def _problem_with(entry: Entry) -> str:
    """Why nobody could have this name, or blank."""
    if entry.verdict is Verdict.DAMAGED:
        return entry.reason
    try:
        checked_name(entry.name)
    except Refused as refusal:
        return str(refusal)
    return ""


def _may_be(other: str) -> str:
    return _("This may be the same person as %(other)s.") % {"other": other}
