from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from club.standings.ratings import differences_from_rebuild, rate_again
from club.standings.rebuild import rebuild
from game.runtime.locking import exclusive

_DIFFERENCES_SHOWN = 20


class Command(BaseCommand):
    help = "Work out all ratings again from the history of matches. Play may go on meanwhile."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--check", action="store_true", help="change nothing; fail if any rating would change"
        )

    def handle(self, *args: Any, check: bool, **options: Any) -> None:
        if not check:
            with exclusive():
                rate_again(since=0)
            rebuild()
        elif differences := differences_from_rebuild():
            self.stdout.write("\n".join(differences[:_DIFFERENCES_SHOWN]))
            raise CommandError(f"Stored figures that differ from history: {len(differences)}.")
        self.stdout.write("The ratings agree with the history.")
