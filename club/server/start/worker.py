"""One Daphne process: the whole server, or one of the several that `--workers` starts."""

import hashlib
import json
import os
import socket
import sys
from pathlib import Path
from typing import NamedTuple

import django
from django.conf import settings

from club.server.logs import log_to_file
from club.server.start.output import write_in_background
from club.server.start.signals import stop
from game.runtime.children import when_parent_ends
from game.runtime.loading import loading


class Access(NamedTuple):
    """The guard's part of the organiser's flags."""

    allow: list[str]
    proxies: list[str]
    names: list[str]


def process_name(folder: Path, number: int) -> str:
    """A name that is the same after a restart, and differs for every machine and data folder."""
    machine = socket.gethostname()
    digest = hashlib.sha256(os.fsencode(f"{machine} {folder.resolve()}")).hexdigest()
    return f"{machine[:40]}-{digest[:12]}-{number}"


def run_daphne(listener: socket.socket, access: Access) -> None:
    with loading():
        from club.server.asgi import unguarded
        from club.server.daphne.server import ClubDaphne
        from club.server.web.guard import Guard

    ClubDaphne(Guard(unguarded, *access), listener).run()


def _stop() -> None:
    stop.asked = True


if __name__ == "__main__":
    number, descriptor, *access = json.loads(sys.argv[1])
    stop.on_signals(interrupting=False)
    when_parent_ends(_stop)
    write_in_background()
    with loading():
        django.setup()
    log_to_file(settings.DATA_DIR, f"worker-{number}")
    run_daphne(socket.socket(fileno=descriptor), Access(*access))
