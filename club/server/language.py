"""The language of the server's window, which is the laptop's. Other commands speak English.

Django's own translation belongs to one thread, and cannot be used before its settings have loaded.
"""

import ctypes
import locale
import os
import re
import subprocess
import sys
from gettext import translation

from club.installation import ROOT

_CATALOGUES = ROOT / "club" / "site" / "locale"
_OFFERED = ("en", "cs", "de")

_spoken = "en"


def follow_laptop() -> None:
    global _spoken
    wishes = re.findall(r"(?<![\w.@-])[a-z]{2}(?![a-z])", _laptops_languages())
    _spoken = next((each for each in wishes if each in _OFFERED), "en")


def spoken() -> str:
    return _spoken


def gettext(message: str) -> str:
    return translation("django", _CATALOGUES, [_spoken], fallback=True).gettext(message)


def _laptops_languages() -> str:
    """Text with tags such as `cs_CZ` or `de-AT`, the preferred one first."""
    if chosen := os.environ.get("LANGUAGE"):
        return chosen
    if sys.platform == "win32":
        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    if sys.platform == "darwin":  # Terminal sets LANG only for some pairs of language and region.
        command = ["/usr/bin/defaults", "read", "-g", "AppleLanguages"]
        return subprocess.run(command, capture_output=True, text=True).stdout
    return next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
