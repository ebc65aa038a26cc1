import shlex
import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from club.roster.importing import add_players, plan_import
from club.roster.reading.outcomes import MAX_BYTES, Ambiguous, Choices, Reading, Unreadable
from club.roster.reading.roster import read_roster


class Command(BaseCommand):
    help = "Add the names in a CSV or xlsx file. Names that the club already has are left alone."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="- is standard input")
        parser.add_argument("--encoding", default="", help="such as windows-1250 or windows-1252")
        parser.add_argument("--sheet", default="", help="the name of a workbook's sheet")
        parser.add_argument(
            "--column", default="", help="a heading, number or letter; join two with +, as in 2+1"
        )
        parser.add_argument("--dry-run", action="store_true", help="only show what would be added")

    def handle(self, *args: Any, file: str, dry_run: bool, **options: Any) -> None:
        choices = Choices(options["encoding"], options["sheet"], options["column"])
        plan = plan_import(_read(file, choices))
        added = len(plan.new) if dry_run else add_players(plan.new, by=None)
        for name in plan.new:
            self.stdout.write(f"+ {name}")
        for note in plan.notes:
            self.stdout.write(note)
        verb = "Would add" if dry_run else "Added"
        self.stdout.write(f"{verb}: {added}. Already in the club: {len(plan.known)}.")
        if plan.refused:
            raise CommandError(
                "\n".join(["These were left out. Mend them and import again.", *plan.refused])
            )


def _read(file: str, choices: Choices) -> Reading:
    try:
        with sys.stdin.buffer if file == "-" else Path(file).expanduser().open("rb") as source:
            return read_roster(source.read(MAX_BYTES + 1), choices)
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
    except Ambiguous as doubt:
        ways = [
            f"  --{doubt.question} {shlex.quote(option.value)}    {option.label}: {option.sample}"
            for option in doubt.options
        ]
        message = [str(doubt), "Nothing was imported. Run it again with one of:", *ways]
        raise CommandError("\n".join(message)) from None
    except Unreadable as problem:
        raise CommandError(f"{problem} Nothing was imported.") from None
