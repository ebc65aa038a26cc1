"""Gets the environment ready for a command, and runs the command in it."""

import os
import signal
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from club.bootstrap.environment import Environment, Groups
from club.bootstrap.pip import report
from club.installation import ROOT, START_AGAIN
from club.server import language
from club.server.language import gettext as _
from club.server.trouble import Trouble

NEED_DEV = ("test", "bench", "soak", "screenshots", "wine")
NEED_PACKAGE = ("test", "package", "wine")


def main(arguments: list[str]) -> int:
    if "--open" in arguments:
        language.follow_laptop()
    environment = Environment(ROOT)
    python, command = str(environment.python), [str(ROOT / "manage.py"), *arguments]
    try:
        if arguments == ["--version"]:
            python = sys.executable
        else:
            with _alone():
                environment.provide(_wanted(arguments[0] if arguments else "serve"))
    except Trouble as trouble:
        report(str(trouble))
        return 1
    except OSError as error:
        message = _(
            "%(folder)s cannot be set up (%(cause)s): check that the disk has room, "
            "or move Pepan Durak's folder to a place of your own, such as Documents."
        )
        report(message % {"folder": environment.folder, "cause": error.strerror})
        return 1
    except KeyboardInterrupt:
        report(_("Stopped. The next start finishes the installation."))
        return 130
    if os.name == "posix":
        os.execv(python, [python, *command])  # Signals and the process id are the server's own.
    signal.signal(signal.SIGINT, lambda *_: None)  # The command gets the same Ctrl-C.
    while (status := subprocess.call([python, *command])) == START_AGAIN:
        pass
    return status


def _wanted(command: str) -> Groups:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    if command == "lock":  # It must work while requirements.txt and the lock disagree.
        return {"lock": extras["lock"]}
    lines = (ROOT / "requirements.txt").read_text("utf-8").splitlines()
    base = [text for line in lines if (text := line.partition("#")[0].strip())]
    needed = {
        "dev": command in NEED_DEV,
        "package": command in NEED_PACKAGE,
        "postgres": os.environ.get("PEPAN_DATABASE_URL"),
    }
    return {"base": base} | {name: extras[name] for name in needed if needed[name]}


@contextmanager
def _alone() -> Iterator[None]:
    """Hold a lock, so that a second `run.py` waits while the first one installs."""
    with (ROOT / "requirements.txt").open("rb", buffering=0) as file:
        if sys.platform == "win32":
            import msvcrt

            file.seek(2**20)  # Past the end, because nobody else may read a locked byte.
            while True:
                with suppress(OSError):  # It gives up after ten seconds.
                    msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
                    break
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX)
        yield
