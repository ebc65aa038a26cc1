from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from club.server.backups import stored
from club.server.backups.archive import is_archive
from club.server.backups.saving import save_backup
from club.server.trouble import Trouble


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
        elif file.exists() and not (file.is_file() and _may_replace(file)):
            raise Trouble(f"{file} exists and is not a backup: choose another name.")
        save_backup(file)
        self.stdout.write(f"Saved the club in {file}")


def _may_replace(file: Path) -> bool:
    return file.stat().st_size == 0 or is_archive(file)
