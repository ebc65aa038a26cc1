"""One Daphne process: the whole server, or one of the several that `--workers` starts."""

import hashlib
import json
import os
import socket
import sys
import threading
from pathlib import Path
from typing import NamedTuple

import django
from django.conf import settings

from club.server.logs import log_to_file


class Access(NamedTuple):
    """The guard's part of the organiser's flags."""

    allow: list[str]
    proxies: list[str]
    names: list[str]


def process_name(folder: Path, number: int) -> str:
    """The same after a restart, and different on every machine and data folder."""
    machine = socket.gethostname()
    digest = hashlib.sha256(os.fsencode(f"{machine} {folder.resolve()}")).hexdigest()
    return f"{machine[:40]}-{digest[:12]}-{number}"


def run_daphne(listener: socket.socket, access: Access, until_parent_ends: bool = False) -> None:
    from club.server.asgi import unguarded
    from club.server.daphne_server import ClubDaphne
    from club.server.web.guard import Guard

    server = ClubDaphne(Guard(unguarded, *access), listener)

    def stop_with_parent() -> None:
        os.read(sys.stdin.fileno(), 1)  # The pipe closes however the parent ends.
        server.stop_soon()

    if until_parent_ends:
        threading.Thread(target=stop_with_parent, name="lifeline", daemon=True).start()
    server.run()


if __name__ == "__main__":
    number, descriptor, *access = json.loads(sys.argv[1])
    django.setup()
    log_to_file(settings.DATA_DIR, f"worker-{number}")
    run_daphne(socket.socket(fileno=descriptor), Access(*access), until_parent_ends=True)
