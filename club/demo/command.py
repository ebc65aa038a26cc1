"""`demo FOLDER`: it sets Django up itself, so that the real club's folder is never opened."""

import argparse
import os
import shlex
import shutil
import sys
from pathlib import Path

import django
import platformdirs
from django.core.management import call_command
from django.db import connections

from club.demo import MATCHES_FOR_A_NIGHT
from club.installation import PROGRAM

MAX_PLAYERS = 5_000
MAX_MATCHES = 200_000
MAX_NIGHTS = 1_000
DISTINCT_DEALS = 128


class UnsuitableFolder(Exception):
    pass


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="demo", description="Fill an empty, separate data folder with an invented club."
    )
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="new or empty")
    parser.add_argument("--players", type=int, default=24, help="default: %(default)s")
    parser.add_argument("--matches", type=int, default=600, help="default: %(default)s")
    parser.add_argument("--nights", type=int, help="default: up to 7")
    parser.add_argument("--seed", type=int, default=1, help="the same seed gives the same results")
    options = parser.parse_args(arguments)
    if not 4 <= options.players <= MAX_PLAYERS:
        parser.error(f"--players must be from 4 to {MAX_PLAYERS}")
    if not 1 <= options.matches <= MAX_MATCHES:
        parser.error(f"--matches must be from 1 to {MAX_MATCHES}")
    most_nights = min(MAX_NIGHTS, options.matches // MATCHES_FOR_A_NIGHT)
    if not 0 <= (options.nights or 0) <= most_nights:
        parser.error(f"--nights must be from 0 to {most_nights} with so many matches")
    folder = options.folder.expanduser().resolve()
    try:
        create(folder, options.players, options.matches, options.seed, options.nights)
    except UnsuitableFolder as problem:
        print(problem, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(f"Stopped. {folder} is empty again.", file=sys.stderr)
        return 130
    print(
        f"Made an invented club of {options.players} players and {options.matches} matches.\n\n"
        f"Serve it with:\n\n    {_serve_command(folder)}\n\n"
        "Nobody has a password. The server prints a one-time link that makes you its admin.\n"
        "To sign in as an invented player, take their code from /organiser/roster/codes/."
    )
    return 0


def create(
    folder: Path,
    players: int,
    matches: int,
    seed: int,
    nights: int | None = None,
    distinct_deals: int = DISTINCT_DEALS,
) -> None:
    """Make the invented club, before Django is set up. A failure leaves the folder empty."""
    _claim(folder)
    try:
        open_folder(folder)
        call_command("migrate", verbosity=0)
        from club.demo.invention import invent_club

        invent_club(players, matches, nights, seed, distinct_deals)
    except BaseException:
        connections.close_all()  # Windows does not delete an open file.
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(exist_ok=True)
        raise


def open_folder(folder: Path) -> None:
    """Set Django up on this folder alone, whatever database or Redis the environment names."""
    for name in [name for name in os.environ if name.startswith("PEPAN_")]:
        del os.environ[name]
    os.environ.update(PEPAN_DATA=str(folder), DJANGO_SETTINGS_MODULE="club.server.settings")
    django.setup()


def _claim(folder: Path) -> None:
    real = [platformdirs.user_data_dir("pepan-durak", False), os.environ.get("PEPAN_DATA")]
    if any(folder == Path(each).expanduser().resolve() for each in real if each):
        raise UnsuitableFolder(f"{folder} is the real club's data folder. Name another one.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        occupied = any(folder.iterdir())
    except OSError as error:
        raise UnsuitableFolder(f"{folder} cannot be used as a folder: {error.strerror}.") from None
    if occupied:
        raise UnsuitableFolder(f"{folder} is not empty. Name a new or empty folder.")
    if not os.access(folder, os.W_OK):
        raise UnsuitableFolder(f"{folder} cannot be written to. Name another folder.")


def _serve_command(folder: Path) -> str:
    if os.name == "nt":
        quoted = str(folder).replace("'", "''")
        return (
            f'set "PEPAN_DATA={folder}" && {PROGRAM} serve --port 8001    (in cmd)\n'
            f"    $env:PEPAN_DATA = '{quoted}'; {PROGRAM} serve --port 8001    (in PowerShell)"
        )
    return f"PEPAN_DATA={shlex.quote(str(folder))} {PROGRAM} serve --port 8001"
