import os
import shlex
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from club.members.names import typed_key
from club.roster.importing import PlannedRow, Status, add_players, plan_import
from club.roster.options import (
    Option,
    column_label,
    column_options,
    sheet_options,
    shortened,
    spelling_options,
)
from club.roster.reading.cells import MAX_BYTES, Unreadable
from club.roster.reading.roster import Choices, Roster, no_names, read_roster
from club.roster.reading.sheet import EVERY_CELL


class Command(BaseCommand):
    help = "Add the names in a list or a workbook. Names that the club already has are left alone."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="- is standard input")
        parser.add_argument("--encoding", default="", help="such as windows-1250 or windows-1252")
        parser.add_argument(
            "--sheet",
            action="append",
            default=[],
            help="the name of a workbook's sheet; may be repeated",
        )
        parser.add_argument(
            "--column",
            default="",
            help="a heading, number or letter; 2+1 joins two; all makes every cell a name",
        )
        for flag, purpose in (("--skip", "leave out"), ("--keep", "add, though it is in doubt")):
            parser.add_argument(
                flag, action="append", default=[], metavar="NAME", help=f"a name to {purpose}"
            )
        parser.add_argument("--dry-run", action="store_true", help="only show what would be added")

    def handle(self, *args: Any, file: str, dry_run: bool, **options: Any) -> None:
        roster = _read(file, Choices(options["encoding"], options["sheet"], options["column"]))
        plan = _with_answers(list(plan_import(roster)), options["skip"], options["keep"])
        new = [each.name for each in plan if each.status is Status.NEW]
        added = len(new) if dry_run else add_players(new, by=None)
        for name in new:
            self.stdout.write(f"+ {name}")
        for each in plan:
            if each.needs_a_look and each.status not in (Status.REFUSED, Status.DOUBTFUL):
                self.stdout.write(_described(each))
        for note in _unread_parts(roster):
            self.stdout.write(note)
        known = sum(each.status in (Status.KNOWN, Status.RENAMED) for each in plan)
        verb = "Would add" if dry_run else "Added"
        self.stdout.write(f"{verb}: {added}. Already in the club: {known}.")
        if unfinished := "\n".join(_left_to_do(plan)):
            raise CommandError(unfinished)


def _read(file: str, choices: Choices) -> Roster:
    """The roster, or a CommandError with the first question that is open."""
    try:
        with sys.stdin.buffer if file == "-" else Path(file).expanduser().open("rb") as source:
            roster = read_roster(source.read(MAX_BYTES + 1), choices)
        if roster.spellings:
            doubt = "The file does not say how its accents are stored. Which spelling is right?"
            raise _question(doubt, "--encoding", spelling_options(roster))
        if not roster.used:
            doubt = "More than one sheet could hold the names."
            raise _question(doubt, "--sheet", sheet_options(roster))
        for sheet in roster.used:
            if len(sheet.options) > 1:
                where = f" of the sheet “{shortened(sheet.title)}”" if sheet.title else ""
                doubt = f"More than one column{where} could hold the names."
                raise _question(doubt, "--column", column_options(sheet))
            if not sheet.names(sheet.columns):
                raise no_names()
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
    except Unreadable as problem:
        raise CommandError(f"{problem} Nothing was imported.") from None
    return roster


def _with_answers(plan: list[PlannedRow], skip: list[str], keep: list[str]) -> list[PlannedRow]:
    """The plan after --skip and --keep, which do what unticking and ticking do on the page."""
    skipped, kept = ({typed_key(name) for name in names} for names in (skip, keep))
    found = {
        typed_key(name)
        for each in plan
        for name in each.sheet.names_in(each.row, each.sheet.columns)
    }
    if missing := [name for name in skip + keep if typed_key(name) not in found]:
        raise CommandError(
            f"No row gives the name “{shortened(missing[0])}”. Nothing was imported."
        )
    for index, each in enumerate(plan):
        if each.name and typed_key(each.name) in skipped:
            plan[index] = each._replace(status=Status.LEFT_OUT, remark="Skipped.")
        elif each.can_be_added and typed_key(each.name) in kept:
            plan[index] = each._replace(status=Status.NEW, remark="")
    return plan


def _left_to_do(plan: list[PlannedRow]) -> Iterator[str]:
    """Lines about the names that the organiser must mend or decide on."""
    if refused := [each for each in plan if each.status is Status.REFUSED]:
        yield "These were left out. Mend them and import again."
        yield from map(_described, refused)
    if doubtful := [each for each in plan if each.status is Status.DOUBTFUL]:
        yield "These are in doubt, and were left out."
        yield from map(_described, doubtful)
        yield "Run it again with this, or with --keep for a new member:"
        yield "  " + " ".join(_flag("--skip", each.name) for each in doubtful)


def _question(doubt: str, flag: str, options: list[Option]) -> CommandError:
    how_many = "one or more" if flag == "--sheet" else "one"
    said = [
        doubt,
        f"Nothing was imported. Run it again with {how_many} of:",
        *(f"  {_flag(flag, o.value)}    {o.label}: {o.sample or '(empty)'}" for o in options),
    ]
    return CommandError("\n".join(said))


def _flag(flag: str, value: str) -> str:
    """A flag and its value, to be pasted into this system's shell."""
    # Windows' `cmd` does not know single quotes.
    quoted = subprocess.list2cmdline([value]) if os.name == "nt" else shlex.quote(value)
    return f"{flag}={quoted}" if value.startswith("-") else f"{flag} {quoted}"


def _described(planned: PlannedRow) -> str:
    sheet, row = planned.sheet, planned.row
    where = f"{shortened(sheet.title)}, line" if sheet.title else "Line"
    is_whole_row = planned.status is Status.LEFT_OUT and sheet.columns != EVERY_CELL
    text = ", ".join(row.filled) if is_whole_row or not planned.name else planned.name
    return f"{where} {row.line}, “{shortened(text)}”: {planned.remark}"


def _unread_parts(roster: Roster) -> Iterator[str]:
    """Lines about the sheets and columns that were left out."""
    for sheet in roster.sheets:
        others = [index for index in sheet.filled_columns if index not in sheet.columns]
        if sheet not in roster.used:
            yield f"The sheet “{shortened(sheet.title)}” was left out."
        elif others and sheet.columns != EVERY_CELL:
            yield f"Columns left out: {', '.join(column_label(sheet, i) for i in others)}."
