from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from club.members.models import Player
from club.server.atomic_files import remove
from club.server.backups import pending
from club.server.backups.archive import Archive
from club.server.backups.restoring import SERVER_RUNS, restore
from club.server.data_folder import explaining_write_errors, lock_data_folder
from club.server.state import ServerState
from game.models import Match


class Command(BaseCommand):
    help = "Replace the club with a backup. What it replaces is kept. Stop the server first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        archive = Archive(file)
        with (
            lock_data_folder(settings.DATA_DIR, SERVER_RUNS),
            explaining_write_errors(settings.DATA_DIR),
        ):
            kept = restore(archive)
            remove(pending.path())
        say = self.stdout.write
        say(
            f"Restored {file}. Players: {Player.objects.count()}. Matches: {Match.objects.count()}."
        )
        if kept:
            say(f"What it replaced is kept in {kept}")
        for notice in ServerState.load().notice_texts:
            say(notice)
