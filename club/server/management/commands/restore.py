import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from club.members.models import Player
from club.server.backups.archive import Archive
from club.server.backups.restoring import restore
from game.models import Match


class Command(BaseCommand):
    help = "Replace the club with a backup. What it replaces is kept. Stop the server first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        archive = Archive(file)
        kept = restore(archive)
        say = self.stdout.write
        say(
            f"Restored {file}. Players: {Player.objects.count()}. Matches: {Match.objects.count()}."
        )
        if kept:
            say(f"What it replaced is kept in {kept}")
        if not archive.secret_key:
            say("This backup holds no sign-ins, so members must sign in again.")
        elif (os.environ.get("PEPAN_SECRET_KEY") or archive.secret_key) != archive.secret_key:
            say("PEPAN_SECRET_KEY is not this backup's key, so members must sign in again.")
