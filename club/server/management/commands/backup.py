from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from club.server.backups import stored
from club.server.backups.replacing import require_replaceable
from club.server.backups.saving import save_backup


class Command(BaseCommand):
    help = "Save the whole club in one file, sign-ins included. People may go on playing."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            type=Path,
            metavar="FILE",
            help="a file or a folder (default: the data folder's backups)",
        )

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        if file is None or file.is_dir():
            file = stored.new_path("manual", folder=file)
        require_replaceable(file)
        save_backup(file)
        self.stdout.write(f"Saved the club in {file}")
