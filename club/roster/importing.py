"""Sorting a roster's names into new, known and refused, and adding the new ones."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.contrib.auth.hashers import make_password
from django.utils.translation import gettext as _

from club.members.models import Player
from club.members.names import checked_name, name_key, plain_key
from club.roster.logged import Logged
from club.roster.reading.outcomes import Entry, Reading
from club.roster.reading.spelling import misread_utf8
from club.site.action_log import log_action
from game.runtime import news
from game.runtime.locking import exclusive
from game.runtime.refused import Refused

# Adding this many holds up the moves of live matches for a few milliseconds.
_NAMES_A_TRANSACTION = 50
_SPREADSHEET_ERROR = re.compile(r"#[A-ZÁÍ/_0]{3,}[!?]|#N/A|#NV|#NENÍ_K_DISPOZICI")


@dataclass(slots=True)
class Plan:
    new: list[str] = field(default_factory=list)
    known: list[str] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)  # Whole sentences, as are the notes.
    notes: list[str] = field(default_factory=list)


def plan_import(reading: Reading) -> Plan:
    plan = Plan()
    members = list(Player.objects.values_list("username", "name_key", "plain_key"))
    known = {key for _name, key, _plain in members}
    alike = {plain: name for name, _key, plain in members}
    first_lines: dict[str, int] = {}
    for entry in reading.names:
        key = name_key(entry.text)
        where = {"line": entry.line, "name": _shown(entry)}
        if key in first_lines:
            plan.notes.append(
                _("Line %(line)d: “%(name)s” stands twice in the file, first on line %(first)d.")
                % (where | {"first": first_lines[key]})
            )
            continue
        first_lines[key] = entry.line
        if key in known:
            plan.known.append(entry.text)
            continue
        try:
            name = checked_name(_undamaged(entry.text, reading.encoding))
        except Refused as refusal:
            plan.refused.append(
                _("Line %(line)d, “%(name)s”: %(reason)s") % (where | {"reason": str(refusal)})
            )
            continue
        plan.new.append(name)
        if (other := alike.setdefault(plain_key(name), name)) != name:
            plan.notes.append(
                _(
                    "Line %(line)d: “%(name)s” differs from “%(other)s” only in its accents. "
                    "If they are one person, merge the two."
                )
                % (where | {"other": other})
            )
    plan.notes += [
        _("Line %(line)d was not taken for a name: “%(text)s”.")
        % {"line": entry.line, "text": _shown(entry)}
        for entry in reading.skipped
    ]
    return plan


def add_players(names: Sequence[str], by: Player | None) -> int:
    """Add the checked names that are still free, unclaimed. Gives how many that were."""
    players = list({name_key(name): name for name in names}.items())
    added = 0
    for start in range(0, len(players), _NAMES_A_TRANSACTION):
        batch = {
            key: Player(username=name, password=make_password(None))
            for key, name in players[start : start + _NAMES_A_TRANSACTION]
        }
        with exclusive():
            taken = set(
                Player.objects.filter(name_key__in=batch).values_list("name_key", flat=True)
            )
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
    if original := misread_utf8(text):
        raise Refused(
            "name_garbled",
            _("Its accents are garbled in the file. It was probably “%(name)s”.")
            % {"name": original[:60]},
        )
    if _SPREADSHEET_ERROR.fullmatch(text):
        raise Refused("spreadsheet_error", _("That is a spreadsheet’s error, not a name."))
    return text


def _shown(entry: Entry) -> str:
    return "".join(each if each.isprintable() else "\ufffd" for each in entry.text[:80])
