import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from club.roster.exporting import EXPORTS, export


class Command(BaseCommand):
    help = "Write the players, the matches that are over, or the leaderboard as CSV."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("what", choices=list(EXPORTS))

    def handle(self, *args: Any, what: str, **options: Any) -> None:
        # Bytes, or the console's own encoding and line ends would be applied.
        sys.stdout.buffer.write(export(what))
        sys.stdout.buffer.flush()
