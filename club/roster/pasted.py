"""A pasted list of people, such as a night's entrants or its totals, and who each of them is."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from django.utils.translation import gettext as _

from club.members.likeness import Likeness, namesakes
from club.members.models import Player
from club.members.names import checked_name, plain_key, tidy_name
from club.roster.options import Option, column_options
from club.roster.reading.cells import Row, Unreadable
from club.roster.reading.entries import Entry, Verdict, entries_of
from club.roster.reading.roster import Choices, no_names, read_roster
from club.roster.reading.sheet import Sheet
from game.runtime.refused import Refused

MOST_NAMES = 500
MOST_SUGGESTED = 5
SHORTEST_MISSPELT = 5


class Answer(StrEnum):
    """What a name is, if it is nobody's who is in the club already."""

    MEMBER = auto()
    GUEST = auto()
    NAME_ONLY = auto()
    LEAVE_OUT = auto()


@dataclass
class Person:
    name: str
    row: Row
    known: Player | None  # Whose very name it is.
    maybe: list[Player]
    remark: str
    answer: str  # A player's id or an Answer. Blank while it is a question.

    @property
    def field(self) -> str:
        return f"who:{self.name}"

    @property
    def is_left_out(self) -> bool:
        return self.answer == Answer.LEAVE_OUT

    def player(self) -> Player:
        """The player who is meant, not yet stored if new.

        Raises Refused for a name that nobody may have.
        """
        if chosen := next((each for each in self.maybe if str(each.pk) == self.answer), self.known):
            return chosen
        try:
            name = checked_name(self.name)
        except Refused as refusal:
            raise Refused(refusal.code, f"{self.name[:40]}: {refusal}") from None
        is_guest = self.answer == Answer.GUEST
        return Player(username=name, membership="guest" if is_guest else "member")


@dataclass
class PastedList:
    sheet: Sheet
    people: list[Person]
    name_columns: list[Option]  # Only if there is a choice.
    name_column: str

    @property
    def included(self) -> list[Person]:
        return [each for each in self.people if not each.is_left_out]

    @property
    def is_answered(self) -> bool:
        return all(each.answer for each in self.people)


def read_list(text: str, answers: Mapping[str, Any], if_new: Sequence[Answer]) -> PastedList:
    """Read a list, in which a new name is `if_new[0]` unless answered. Raises Unreadable."""
    [sheet] = read_roster(text, Choices()).used
    options = column_options(sheet) if len(sheet.options) > 1 else []
    offered = [option.value for option in options]
    column = chosen if (chosen := answers.get("names", "")) in offered else "".join(offered[:1])
    if column:
        [sheet] = read_roster(text, Choices(column=column)).used
    # A header in words that we do not know has a reason, and is shown: it may be the winner.
    named = (each for each in entries_of(sheet) if each.name)
    entries = [each for each in named if each.reason or each.row is not sheet.header]
    if not entries:
        raise no_names()
    if len(entries) > MOST_NAMES:
        said = _("The list is too long. The most names in one file: %(limit)d.")
        raise Unreadable(said % {"limit": MOST_NAMES})
    return PastedList(
        sheet, _people([*map(_doubting_figures, entries)], answers, if_new), options, column
    )


def read_name(name: str, answers: Mapping[str, Any], if_new: Sequence[Answer]) -> PastedList:
    """A list of the one name that was typed, whatever it looks like. Raises Refused."""
    entry = Entry(Row(1, (name,)), checked_name(name), Verdict.NAME)
    return PastedList(Sheet("", []), _people([entry], answers, if_new), [], "")


def _people(
    entries: list[Entry], answers: Mapping[str, Any], if_new: Sequence[Answer]
) -> list[Person]:
    people, found = [], namesakes(entry.name for entry in entries)
    # Correcting a stored list brings their names back.
    erased = {each.username: each for each in Player.objects.filter(erased=True)}
    misspelt = _misspelt([entry.name for entry in entries if not found[entry.name]])
    for entry in entries:
        name, fits = tidy_name(entry.name), found[entry.name]
        known = fits[0].player if fits and fits[0].likeness is Likeness.SAME else erased.get(name)
        maybe = [] if known else [each.player for each in fits]
        if not (known or maybe):
            maybe = _with_the_word(name) or misspelt[entry.name]
        person = Person(name, entry.row, known, maybe, "" if known else entry.reason, "")
        allowed = {*if_new, Answer.LEAVE_OUT, *(str(each.pk) for each in maybe)}
        if known:
            person.answer = str(known.pk)
        elif answers.get(person.field, "") in allowed:
            person.answer = answers[person.field]
        elif entry.verdict is Verdict.NOT_A_NAME:
            person.answer = Answer.LEAVE_OUT
        elif entry.verdict is Verdict.NAME and not maybe:
            person.answer = if_new[0]
        people.append(person)
    return people


def text_of_file(content: bytes) -> str:
    """A spreadsheet or text file as it would be pasted. Raises Unreadable."""
    roster = read_roster(content, Choices())
    if roster.spellings:
        spellings = " / ".join(names[0] for names in roster.spellings.values() if names)
        said = _("The accents in this file can be read in several ways (%(names)s).")
        raise Unreadable(
            f"{said % {'names': spellings}} {_('Open it, and paste its rows instead.')}"
        )
    if len(roster.used) != 1:
        said = _("This file has several sheets.")
        raise Unreadable(f"{said} {_('Open it, and paste its rows instead.')}")
    return "\n".join("\t".join(row.cells).rstrip() for row in roster.used[0].rows)


def _with_the_word(name: str) -> list[Player]:
    """Those for whom a first name or a surname alone may be meant."""
    if " " in name:
        return []
    fitting = Player.objects.filter(erased=False).matching(name).by_name()
    return [each for each in fitting if plain_key(name) in each.plain_key.split()][:MOST_SUGGESTED]


def _misspelt(names: list[str]) -> dict[str, list[Player]]:
    """For each name, those whose own differs by a letter that is wrong, missing or out of place."""
    holders = defaultdict(set)
    for pk, key in (
        Player.objects.filter(erased=False).values_list("pk", "plain_key") if names else ()
    ):
        for shorter in _less_a_letter(key):
            holders[shorter].add(pk)
    ids = {
        name: sorted({pk for each in _less_a_letter(plain_key(name)) for pk in holders[each]})
        for name in names
    }
    players = Player.objects.in_bulk({pk for each in ids.values() for pk in each[:MOST_SUGGESTED]})
    return {name: [players[pk] for pk in each[:MOST_SUGGESTED]] for name, each in ids.items()}


def _less_a_letter(key: str) -> set[str]:
    """The key, and the key without each of its letters. Short names differ by one too often."""
    letters = [
        at for at, sign in enumerate(key) if sign.isalpha() and len(key) >= SHORTEST_MISSPELT
    ]
    return {key, *(key[:at] + key[at + 1 :] for at in letters)}


def _doubting_figures(entry: Entry) -> Entry:
    if entry.verdict is Verdict.NAME and any(map(str.isdigit, entry.name)):
        reason = _("The number may not be part of the name.")
        return entry._replace(verdict=Verdict.DOUBTFUL, reason=reason)
    return entry
