"""Runs pip behind one line of progress, and says in plain words why it failed."""

import re
import subprocess
import sys
import sysconfig
from pathlib import Path

from club.installation import PYTHONS
from club.server.language import gettext as _
from club.server.trouble import Trouble

SHOWN_LINES = 8
_INSTALLING = "Installing collected packages"


class NothingChanged(Trouble):
    """pip gave up before it touched the environment, so what worked before still does."""


def install(python: Path, requirements: list[str], lock: Path, log: Path, afresh: bool) -> None:
    report(_("Installing the packages that Pepan Durak needs. This needs the internet, once."))
    command = [
        *(str(python), "-u", "-X", "utf8", "-m", "pip", "install", "--only-binary=:all:"),
        *("--disable-pip-version-check", "--no-input", "--progress-bar=off", "--retries=2"),
        *("--constraint", str(lock), *["--ignore-installed"] * afresh, *requirements),
    ]
    lines: list[str] = []
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as process:
        fetched = 0
        for line in process.stdout or ():
            lines.append(text := line.decode(errors="replace").rstrip())
            if name := re.match(r"(?:Collecting |Processing .*[/\\])(\w[\w.]*)", text):
                fetched += 1
                message = _("Fetching package %(number)d: %(name)s")
                _show_progress(message % {"number": fetched, "name": name[1]})
            elif text.startswith(_INSTALLING):
                _show_progress(_("Unpacking. This can take a few minutes."))
    _show_progress("")
    if process.returncode:
        began = any(line.startswith(_INSTALLING) for line in lines)
        raise (Trouble if began else NothingChanged)(_explained(lines, log))


def report(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def cause_in(output: str, folder: Path) -> str:
    found = (cause for pattern, cause in _causes().items() if re.search(pattern, output))
    return next(found, _("For the cause, see below.")) % {
        "python": sysconfig.get_python_version(),
        "platform": sysconfig.get_platform(),
        "oldest": PYTHONS[0],
        "newest": PYTHONS[-1],
        "folder": folder,
    }


def _causes() -> dict[str, str]:
    """The first that pip's output matches counts. Offline, pip also says that it found no wheel."""
    return {
        r"No space left|Errno 28|WinError 112|quota exceeded": _(
            "The disk is full. Free 300 MB, and start again."
        ),
        r"Long Path|WinError 206": _(
            "The folder's path is too long for Windows. Move Pepan Durak's folder to C:\\, "
            "and start again."
        ),
        r"Errno 13|WinError (5|32)\b": _(
            "A file could not be written. Close any other window of Pepan Durak, and start again. "
            "If that does not help, move its folder to a place of your own, such as Documents."
        ),
        r"CERTIFICATE_VERIFY_FAILED|SSLCertVerificationError|ssl-verification": _(
            "The download site could not be trusted. Check the laptop's date. If the wifi has a "
            "sign-in page, open that first, or use another wifi."
        ),
        r"ConnectionError|ProxyError|Timeout|timed out|[Cc]onnection (broken|failed)|ProtocolError"
        r"|Failed to (connect|resolve|establish)|incomplete-download|HTTP error|too many 5\d\d": _(
            "The download site could not be reached. Connect the laptop to the internet, "
            "and start again."
        ),
        # pip calls it a conflict when the locked version has no wheel.
        r"No matching distribution|ResolutionImpossible": _(
            "One of them is not offered ready-made for Python %(python)s on %(platform)s. Pepan "
            "Durak needs a 64-bit Python from %(oldest)s to %(newest)s: install one from "
            "python.org, delete the folder %(folder)s, and start again. If you changed "
            "requirements.txt, renew the lock file."
        ),
    }


def _explained(lines: list[str], log: Path) -> str:
    output = "\n".join(lines)
    try:
        log.write_text(output, "utf-8")
        heading = _("The installer's last lines (all are in %(file)s):") % {"file": log}
        shown = lines[-SHOWN_LINES:]
    except OSError:
        heading, shown = _("The installer said:"), lines
    cause = " ".join([_("The packages could not be installed."), cause_in(output, log.parent)])
    return "\n".join([cause, "", heading, *(f"  {line[:200]}" for line in shown)])


def _show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{text:60.60}\r", end="", file=sys.stderr, flush=True)
