"""Keeps the club out of the private folder of the Microsoft Store's Python.

What that Python creates in AppData, Windows puts in a folder of the Python's own. No other Python
looks there, and uninstalling deletes it. The user's home folder is not redirected.
"""

import sqlite3
import sys
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from club.server.language import gettext as _

_PRIVATE = "Packages/PythonSoftwareFoundation.*/LocalCache/Local"
_IN_HOME = "pepan-durak-data"
_DATABASE = "club.sqlite3"


def folder_in_place_of(usual: Path) -> Path:
    """The data folder to use, given the usual one in AppData. Clubs at risk are moved first."""
    safe = Path.home() / _IN_HOME
    at_risk = [each.parent for each in usual.parent.glob(f"{_PRIVATE}/{usual.name}/{_DATABASE}")]
    # The Store's Python sees its own club in the usual place too.
    has_usual = (usual / _DATABASE).exists() and not any(
        (usual / _DATABASE).samefile(each / _DATABASE) for each in at_risk
    )
    if safe.exists():
        chosen = safe
    elif at_risk:
        chosen = max([*at_risk, usual] if has_usual else at_risk, key=_sign_of_use)
    else:
        chosen = safe if _is_store_python() and not has_usual else usual
    for folder in at_risk:
        # A rename is all or nothing. It fails while a server has the club open: next time, then.
        with suppress(OSError):
            if folder == chosen:
                chosen = folder.rename(safe)
            else:
                spares = (safe.with_name(f"{_IN_HOME}-{number}") for number in count(2))
                folder.rename(next(each for each in spares if not each.exists()))
    return chosen


def is_at_risk(folder: Path) -> bool:
    return folder.match(f"{_PRIVATE}/*")


def other_clubs() -> list[str]:
    """A line for the window about each club that was moved to safety, but is not the one served."""
    found = sorted(Path.home().glob(f"{_IN_HOME}-*")) if sys.platform == "win32" else []
    message = _(
        "Another club is kept in %(folder)s. To use that one, choose Restore a backup, and there "
        "the newest file in its folder 'backups'. If you do not need it, delete it."
    )
    return [message % {"folder": each} for each in found]


def _is_store_python() -> bool:
    return "PythonSoftwareFoundation." in sys.base_prefix


def _sign_of_use(folder: Path) -> tuple[bool, float]:
    """Whether the club has members, and when it was last written."""
    written_at = max(each.stat().st_mtime for each in folder.glob(f"{_DATABASE}*"))
    try:
        with closing(sqlite3.connect(folder / _DATABASE)) as club:
            return bool(club.execute("SELECT 1 FROM members_player").fetchone()), written_at
    except sqlite3.Error as error:
        return "no such table" not in str(error), written_at
