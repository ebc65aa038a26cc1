import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from club.roster.exporting import EXPORTS, export
from game.cli.options import whole_number
from game.runtime.refused import Refused


class Command(BaseCommand):
    help = "Write the players, the matches that are over, or a table of standings as CSV."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("what", choices=list(EXPORTS))
        parser.add_argument(
            "id",
            nargs="?",
            type=whole_number(1, 2**31 - 1),
            metavar="ID",
            help="of a night or a season, as in its page's address (default: the latest)",
        )
        parser.add_argument(
            "--output", type=Path, metavar="FILE", help="write this file, not standard output"
        )

    def handle(
        self, *args: Any, what: str, id: int | None, output: Path | None, **options: Any
    ) -> None:
        if id and what not in ("night", "season"):
            raise CommandError("Only a night or a season takes an ID.", returncode=2)
        try:
            content = export(what, ",", id) if id else export(what)
        except Refused as refusal:
            raise CommandError(str(refusal)) from None
        if output:
            _write(output, content)
        else:
            # Bytes, or the console's own encoding and line ends would be applied.
            sys.stdout.buffer.write(content)
            sys.stdout.buffer.flush()


def _write(file: Path, content: bytes) -> None:
    try:
        file.write_bytes(content)
    except OSError as error:
        raise CommandError(f"{file} cannot be written: {error.strerror}.") from None
