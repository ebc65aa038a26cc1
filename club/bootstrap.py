"""What `run.py` does: keeps a checkout's virtual environment ready, and runs a command in it.

Standard library only, since nothing is installed yet. Progress goes to standard error.
"""

import compileall
import json
import os
import signal
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from club.server.installation import ROOT
from club.server.trouble import Trouble

VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# For each group of packages, the requirements that were last installed in full.
RECEIPT = VENV / "installed.json"
INTERRUPTED = "interrupted"
NEED_DEV = ("test", "bench", "soak", "screenshots")


def main(arguments: list[str]) -> int:
    try:
        with _alone():
            install(_wanted(arguments))
    except Trouble as trouble:
        _report(str(trouble))
        return 1
    except OSError as error:
        _report(f"{VENV} cannot be set up ({error.strerror}): move the project to your own folder.")
        return 1
    except KeyboardInterrupt:
        _report("Stopped. The next start finishes the installation.")
        return 130
    command = [str(PYTHON), str(ROOT / "manage.py"), *arguments]
    if os.name == "posix":
        os.execv(PYTHON, command)  # Signals and the process id are then the server's own.
    signal.signal(signal.SIGINT, lambda *_: None)  # The command gets the same Ctrl-C.
    return subprocess.call(command)


def _wanted(arguments: list[str]) -> dict[str, list[str]]:
    lines = (ROOT / "requirements.txt").read_text("utf-8").splitlines()
    groups = {"base": [text for line in lines if (text := line.partition("#")[0].strip())]}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    if arguments and arguments[0] in NEED_DEV:
        groups["dev"] = project["optional-dependencies"]["dev"]
    if os.environ.get("PEPAN_DATABASE_URL"):
        groups["postgres"] = project["optional-dependencies"]["postgres"]
    return groups


def install(groups: dict[str, list[str]]) -> None:
    receipt = _read_receipt()
    if not (PYTHON.exists() and Path(receipt.get("python", PYTHON)).exists()):
        receipt = {}
    missing = [name for name, wanted in groups.items() if receipt.get(name) != wanted]
    if not missing:
        return
    if not receipt and not _has_pip():
        _make_environment()
    receipt.setdefault("python", str(PYTHON.resolve()))
    _report("Installing the packages that Pepan Durak needs. This needs the internet, once.")
    # pip takes a package that was cut off half-way for a whole one.
    afresh = ["--ignore-installed"] if any(receipt.get(n) == INTERRUPTED for n in missing) else []
    _write_receipt(receipt | dict.fromkeys(missing, INTERRUPTED))
    requirements = [each for wanted in groups.values() for each in wanted]
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--no-input"]
    status = subprocess.call(
        [*pip, *afresh, *requirements], stdin=subprocess.DEVNULL, stdout=sys.stderr
    )
    if status > 0:  # pip gave up by itself, so what worked before still does.
        _write_receipt(dict.fromkeys(missing, INTERRUPTED) | receipt)
    if status:
        raise Trouble(
            "The packages could not be installed: "
            "check the internet connection and the disk's free space, and start again."
        )
    _write_receipt(receipt | groups)
    # As pip does for what it installs; otherwise PYTHONDONTWRITEBYTECODE slows every start.
    for package in ("club", "game", "lobby"):
        compileall.compile_dir(ROOT / package, quiet=2)


def _has_pip() -> bool:
    return PYTHON.exists() and _succeeds(PYTHON, "-m", "pip", "install", "--help")


def _make_environment() -> None:
    _report(f"Making a virtual environment in {VENV}")
    VENV.mkdir(exist_ok=True)
    if not _succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        raise Trouble(
            "This Python cannot make a virtual environment: "
            "on Debian or Ubuntu run sudo apt-get install python3-venv, and start again."
        )


def _succeeds(*command: str | Path) -> bool:
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True).returncode == 0


def _read_receipt() -> dict[str, Any]:
    try:
        return dict(json.loads(RECEIPT.read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def _write_receipt(receipt: dict[str, Any]) -> None:
    RECEIPT.write_text(json.dumps(receipt, indent=2))


@contextmanager
def _alone() -> Iterator[None]:
    """A second `run.py` waits while the first one installs."""
    with (ROOT / "requirements.txt").open() as file:
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX)
        yield


def _report(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
