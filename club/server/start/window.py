"""What the server's window asks of an organiser who types no commands."""

import sys
import threading
import webbrowser
from contextlib import suppress

from django.db import DatabaseError

from club.members import codes
from club.members.models import Player
from club.server.addresses import own_url
from club.server.language import gettext as _
from club.server.start.console import say
from club.server.start.output import finish_writing
from game.runtime import background


def agrees(question: str) -> bool:
    say(question, _("Type y for yes or n for no, and press Enter."))
    return _typed_line().strip().lower() in ("y", "yes", "a", "ano", "j", "ja")


def open_browser(path: str) -> threading.Thread:
    # On a thread, because some browsers are waited for.
    address = own_url().rstrip("/") + path
    return background.start(lambda: webbrowser.open(address))


def help_locked_out_admins() -> None:
    """Give an admin whose name is typed here a link for a new password. The guide tells of it."""
    if sys.stdin.isatty():
        background.start(_give_links)


def _give_links() -> None:
    while line := _typed_line():
        with suppress(DatabaseError):
            admins = Player.objects.admins()
            if (player := Player.objects.named(line.strip())) and player in admins:
                codes.issue_code(player, by=None)
                link = own_url().rstrip("/") + codes.code_path(player)
                say(_("Choose a new password at %(address)s") % {"address": link})
                open_browser(codes.code_path(player))
            elif line.strip():
                names = ", ".join(each.username for each in admins) or "-"
                say(_("The admins are: %(names)s") % {"names": names})


def _typed_line() -> str:
    """Read a line, or nothing at the end. Unbuffered, so no lock is held when Python ends."""
    finish_writing()  # A Windows console shows the typing where the cursor was when reading began.
    with suppress(OSError), open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as keyboard:
        return keyboard.readline().decode(sys.stdin.encoding, "replace")
    return ""
