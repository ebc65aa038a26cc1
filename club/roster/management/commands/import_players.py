import os
import shlex
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from club.members.names import typed_key
from club.roster.importing import Fate, Line, add_players, lines_of
from club.roster.preview import Option, column_label, column_options, sheet_options, shown
from club.roster.reading.cells import MAX_BYTES, Unreadable
from club.roster.reading.roster import Choices, Roster, no_names, read_roster
from game.runtime.encoding import CODE_PAGES


class Command(BaseCommand):
    help = "Add the names in a list or a workbook. Names that the club already has are left alone."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="- is standard input")
        parser.add_argument("--encoding", default="", help="such as windows-1250 or windows-1252")
        parser.add_argument(
            "--sheet", action="append", help="the name of a workbook's sheet; may be repeated"
        )
        parser.add_argument(
            "--column", default="", help="a heading, number or letter; join two with +, as in 2+1"
        )
        for flag, purpose in (
            ("--skip", "leave out"),
            ("--keep", "add, though it looks like none"),
        ):
            parser.add_argument(
                flag, action="append", default=[], metavar="NAME", help=f"a name to {purpose}"
            )
        parser.add_argument("--dry-run", action="store_true", help="only show what would be added")

    def handle(self, *args: Any, file: str, dry_run: bool, **options: Any) -> None:
        sheets = [title for title in options["sheet"] or () if title]
        roster = _read(file, Choices(options["encoding"], sheets, options["column"]))
        lines = _decided(list(lines_of(roster)), options["skip"], options["keep"])
        new = [line.name for line in lines if line.fate is Fate.NEW]
        added = len(new) if dry_run else add_players(new, by=None)
        for name in new:
            self.stdout.write(f"+ {name}")
        for line in lines:
            if line.needs_a_look and line.fate is not Fate.REFUSED:
                self.stdout.write(_about(line))
        for note in _left_out(roster):
            self.stdout.write(note)
        if roster.encoding in CODE_PAGES and not options["encoding"]:
            self.stdout.write(f"Read as {roster.encoding}. If accents are wrong, use --encoding.")
        verb, known = (
            "Would add" if dry_run else "Added",
            [ln.fate for ln in lines].count(Fate.KNOWN),
        )
        self.stdout.write(f"{verb}: {added}. Already in the club: {known}.")
        if refused := [_about(line) for line in lines if line.fate is Fate.REFUSED]:
            raise CommandError(
                "\n".join(["These were left out. Mend them and import again.", *refused])
            )


def _read(file: str, choices: Choices) -> Roster:
    try:
        with sys.stdin.buffer if file == "-" else Path(file).expanduser().open("rb") as source:
            roster = read_roster(source.read(MAX_BYTES + 1), choices)
        if not roster.used:
            raise _question("sheet", "", sheet_options(roster))
        for sheet in roster.used:
            if len(sheet.options) > 1:
                raise _question("column", sheet.title, column_options(sheet, sheet.options))
            if not sheet.names(sheet.columns):
                raise no_names()
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
    except Unreadable as problem:
        raise CommandError(f"{problem} Nothing was imported.") from None
    return roster


def _decided(lines: list[Line], skip: list[str], keep: list[str]) -> list[Line]:
    """As unticking and ticking do on the page."""
    skipped, kept = ({typed_key(name) for name in names} for names in (skip, keep))
    found = {typed_key(line.name) for line in lines}
    if missing := [name for name in skip + keep if typed_key(name) not in found]:
        raise CommandError(f"No row gives the name “{shown(missing[0])}”. Nothing was imported.")
    for index, line in enumerate(lines):
        if line.name and typed_key(line.name) in skipped:
            lines[index] = line._replace(fate=Fate.LEFT_OUT, remark="Skipped.")
        elif line.can_be_added and typed_key(line.name) in kept:
            lines[index] = line._replace(fate=Fate.NEW, remark="")
    if doubtful := [line for line in lines if line.fate is Fate.DOUBTFUL]:
        flags = " ".join(f"--skip {_quoted(line.name)}" for line in doubtful)
        said = "Nothing was imported. Run it again with this, or with --keep for a member:"
        raise CommandError("\n".join([*map(_about, doubtful), said, f"  {flags}"]))
    return lines


def _quoted(value: str) -> str:
    """Windows' `cmd` does not know single quotes."""
    return subprocess.list2cmdline([value]) if os.name == "nt" else shlex.quote(value)


def _question(what: str, sheet: str, options: list[Option]) -> CommandError:
    where = f" of the sheet “{shown(sheet)}”" if sheet else ""
    said = [
        f"More than one {what}{where} could hold the names.",
        f"Nothing was imported. Run it again with one {'or more ' * (what == 'sheet')}of:",
        *(f"  --{what} {_quoted(o.value)}    {o.label}: {o.sample or '(empty)'}" for o in options),
    ]
    return CommandError("\n".join(said))


def _about(line: Line) -> str:
    where = f"{shown(line.sheet.title)}, line" if line.sheet.title else "Line"
    text = ", ".join(line.row.filled) if line.fate is Fate.LEFT_OUT else line.name
    return f"{where} {line.row.line}, “{shown(text)}”: {line.remark}"


def _left_out(roster: Roster) -> Iterator[str]:
    for sheet in roster.sheets:
        if sheet not in roster.used:
            yield f"The sheet “{shown(sheet.title)}” was left out."
        elif others := [index for index in sheet.filled_columns if index not in sheet.columns]:
            yield f"Columns left out: {', '.join(column_label(sheet, i) for i in others)}."
