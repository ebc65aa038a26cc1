"""Starting more Python processes of this same installation."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

_ROOT = Path(__file__).resolve().parents[1]


def start_module(module: str, *arguments: str, **options: Any) -> subprocess.Popen[bytes]:
    """Ctrl-C does not reach the child: its parent ends it, in the right order."""
    paths = [str(_ROOT), *filter(None, [os.environ.get("PYTHONPATH")])]
    env = os.environ | options.pop("env", {}) | {"PYTHONPATH": os.pathsep.join(paths)}
    # -P: a folder called `club` or `game` where the organiser stands must not be imported.
    command = [sys.executable, "-P", "-m", module, *arguments]
    if sys.platform == "win32":
        flags = options.get("creationflags", 0)
        options["creationflags"] = flags | subprocess.CREATE_NEW_PROCESS_GROUP
    else:
        # Not a session of its own: Linux gives each a full share, whatever its priority.
        options["process_group"] = 0
    return subprocess.Popen(command, env=env, **options)


def end(process: subprocess.Popen[bytes], patience: float = 5) -> None:
    process.terminate()
    try:
        process.wait(patience)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
