"""Starts and ends Python processes of this same installation. `jobs` calls functions in them."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

_ROOT = Path(__file__).resolve().parents[2]


def start_module(
    module: str, *arguments: str, idle: bool = False, **options: Any
) -> subprocess.Popen[bytes]:
    """Run a module in a new Python. Ctrl-C does not reach it: its parent ends it, in good order.

    `idle` is for Windows, where a priority given later would miss the Python behind the launcher.
    """
    paths = [str(_ROOT), *filter(None, [os.environ.get("PYTHONPATH")])]
    env = os.environ | options.pop("env", {}) | {"PYTHONPATH": os.pathsep.join(paths)}
    # -P: a folder called `club` or `game` where the organiser stands must not be imported.
    command = [sys.executable, "-P", "-m", module, *arguments]
    options.setdefault("stdin", subprocess.DEVNULL)  # The window's keyboard is the server's.
    if sys.platform == "win32":
        priority = subprocess.IDLE_PRIORITY_CLASS if idle else 0
        options["creationflags"] = priority | subprocess.CREATE_NEW_PROCESS_GROUP
    else:
        # Not a session of its own: Linux gives each a full share, whatever its priority.
        options["process_group"] = 0
    return subprocess.Popen(command, env=env, **options)


def when_parent_ends(act: Callable[[], object]) -> None:
    """Call `act` once standard input closes, as a pipe does however the parent ends."""

    def wait() -> None:
        os.read(sys.stdin.fileno(), 1)
        act()

    threading.Thread(target=wait, name="lifeline", daemon=True).start()


def end(process: subprocess.Popen[bytes], patience: float = 5) -> None:
    """Ask the process to stop, and kill it if it has not after `patience` seconds."""
    process.terminate()
    try:
        process.wait(patience)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
