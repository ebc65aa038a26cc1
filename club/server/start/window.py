"""What the server's window asks of an organiser who types no commands."""

import sys
import threading
import webbrowser
from contextlib import suppress

from django.db import DatabaseError

from club.members import codes
from club.members.models import Player
from club.server.addresses import own_url
from club.server.start.console import say
from game.runtime import background


def agrees(question: str) -> bool:
    say(f"{question} Type y for yes or n for no, and press Enter.")
    return _typed_line().strip().lower() in ("y", "yes")


def open_browser(path: str) -> threading.Thread:
    # On a thread, because some browsers are waited for.
    address = own_url().rstrip("/") + path
    return background.start(lambda: webbrowser.open(address))


def help_locked_out_admins() -> None:
    if sys.stdin.isatty():
        say("Has an admin forgotten their password? Type their name here, and press Enter.")
        background.start(_give_links)


def _give_links() -> None:
    while line := _typed_line():
        with suppress(DatabaseError):
            admins = Player.objects.admins()
            if (player := Player.objects.named(line.strip())) and player in admins:
                codes.issue_code(player, by=None)
                say(f"Choose a new password at {own_url().rstrip('/')}{codes.code_path(player)}")
                open_browser(codes.code_path(player))
            elif line.strip():
                say(f"The admins are: {', '.join(each.username for each in admins) or 'none yet'}.")


def _typed_line() -> str:
    """Read a line, or nothing at the end. Unbuffered, so no lock is held when Python ends."""
    with suppress(OSError), open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as keyboard:
        return keyboard.readline().decode(sys.stdin.encoding, "replace")
    return ""
