from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from club.members import codes
from club.members.models import Player
from club.members.names import tidy_name
from club.server.addresses import join_url
from game.runtime.refused import Refused


class Command(BaseCommand):
    help = "Print a one-time link with which a player, or a locked-out admin, sets a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="+", metavar="NAME", help="the player's name")

    def handle(self, *args: Any, name: list[str], **options: Any) -> None:
        wanted = tidy_name(" ".join(name))
        player = Player.objects.named(wanted) if wanted.isprintable() else None
        if player is None or player.erased:
            admins = ", ".join(Player.objects.admins().by_name().values_list("username", flat=True))
            hint = (
                f"The admins are: {admins}." if admins else "`serve` prints a first admin's link."
            )
            raise CommandError(f"Nobody is called {wanted!r}. {hint}")
        try:
            codes.issue_code(player, by=None)
        except Refused as refusal:
            raise CommandError(str(refusal)) from None
        self.stdout.write(
            f"To set a new password for {player.username}, open this link within an hour, "
            "with the server running:\n\n"
            f"    {join_url().rstrip('/')}{codes.code_path(player)}\n\n"
            f'Or choose "I have a code" on the sign-in page, and type {codes.code_for(player)}'
        )
