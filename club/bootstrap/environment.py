"""A checkout's virtual environment: made, filled and mended when it has to be, and only then."""

import compileall
import hashlib
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from club.bootstrap import pip
from club.server.language import gettext as _
from club.server.trouble import Trouble

Groups = dict[str, list[str]]  # Requirements, by the name of their group.

INTERRUPTED = "interrupted"
_WHICH_PYTHON = "import sysconfig as s; print(s.get_config_var('EXT_SUFFIX'))"


class Environment:
    def __init__(self, checkout: Path) -> None:
        self.folder = checkout / ".venv"
        self.python = self.folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        self._checkout = checkout
        self._lock = checkout / "requirements.lock"
        # Which Python the packages are for, and what was last installed in full for each group.
        self._receipt = self.folder / "installed.json"

    def provide(self, groups: Groups) -> None:
        """Make the environment if need be, and install the groups that it lacks."""
        receipt = self._read_receipt()
        # Its `python` is a link, and what that leads to may be gone, or be another version now.
        python = self._output_of("-c", _WHICH_PYTHON)
        if not receipt and self._output_of("-m", "pip", "--version"):
            receipt = {"python": python}  # A developer made it.
        if receipt.get("python") != python:
            receipt = self._make()
        locked = hashlib.sha256(self._lock.read_bytes()).hexdigest()
        wanted = {name: [*requirements, locked] for name, requirements in groups.items()}
        missing = [name for name in wanted if receipt.get(name) != wanted[name]]
        if not missing:
            return
        # pip takes a package that was cut off half-way for a whole one.
        afresh = any(receipt.get(name) == INTERRUPTED for name in missing)
        self._write_receipt(receipt | dict.fromkeys(missing, INTERRUPTED))
        requirements = [each for group in groups.values() for each in group]
        try:
            pip.install(self.python, requirements, self._lock, self.folder / "pip.log", afresh)
        except pip.NothingChanged:
            self._write_receipt(receipt)
            raise
        self._write_receipt(receipt | wanted)
        # As pip does for what it installs; otherwise PYTHONDONTWRITEBYTECODE slows every start.
        for package in ("club", "game", "lobby"):
            compileall.compile_dir(self._checkout / package, quiet=2)

    def _make(self) -> dict[str, Any]:
        pip.report(_("Preparing %(folder)s") % {"folder": self.folder})
        self.folder.mkdir(exist_ok=True)
        # By its own name, such as python3.12: `python3` may be another version tomorrow.
        command = [str(Path(sys.executable).resolve()), "-m", "venv", "--clear", str(self.folder)]
        made = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
        if made.returncode:
            said = (made.stdout + made.stderr).decode(errors="replace").strip()
            message = (
                _(
                    "This Python cannot make a virtual environment: "
                    "on Debian or Ubuntu run sudo apt-get install python3-venv, and start again."
                )
                if "python3-venv" in said
                else _("%(folder)s could not be made. Python says: %(cause)s")
            )
            raise Trouble(message % {"folder": self.folder, "cause": said})
        return {"python": self._output_of("-c", _WHICH_PYTHON)}

    def _output_of(self, *arguments: str) -> str:
        """What its Python prints with these arguments. Blank if it cannot run."""
        command = [str(self.python), *arguments]
        try:
            done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
        except OSError:
            return ""
        return done.stdout.decode(errors="replace").strip()

    def _read_receipt(self) -> dict[str, Any]:
        try:
            return dict(json.loads(self._receipt.read_bytes()))
        except (OSError, ValueError, TypeError):
            return {}

    def _write_receipt(self, receipt: dict[str, Any]) -> None:
        self._receipt.write_text(json.dumps(receipt, indent=2))
