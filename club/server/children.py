"""Starting more Python processes of this same installation."""

import os
import subprocess
import sys
from typing import Any

from club.server.installation import ROOT


def start_module(module: str, *arguments: str, **options: Any) -> subprocess.Popen[bytes]:
    """Ctrl-C does not reach the child: its parent ends it, in the right order."""
    paths = [str(ROOT), *filter(None, [os.environ.get("PYTHONPATH")])]
    env = os.environ | options.pop("env", {}) | {"PYTHONPATH": os.pathsep.join(paths)}
    # -P: a folder called `club` or `game` where the organiser stands must not be imported.
    command = [sys.executable, "-P", "-m", module, *arguments]
    return subprocess.Popen(command, env=env, start_new_session=True, **options)


def end(process: subprocess.Popen[bytes], patience: float = 5) -> None:
    process.terminate()
    try:
        process.wait(patience)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
