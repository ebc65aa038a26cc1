"""Starts a Python program as a fork of a process that has imported the club's libraries.

Those imports are two thirds of a start, and the tests start hundreds of servers and commands.
Each fork still imports the club's own code, and reads its own settings.
"""

import multiprocessing
import os
import runpy
import signal
import subprocess
import sys
import time
import traceback
from collections.abc import Mapping, Sequence
from multiprocessing.connection import Connection
from pathlib import Path
from typing import IO, Any

from club.server.start.output import finish_writing

# None may read a setting or open anything. So not daphne.server, which makes the event loop.
LIBRARIES = [
    *("django.contrib.admin", "django.core.management.commands.migrate", "django.test"),
    *("django.db.backends.sqlite3.base", "django.db.backends.postgresql.base"),
    *("channels.generic.websocket", "channels_redis.pubsub", "daphne.http_protocol"),
    *("daphne.ws_protocol", "twisted.internet.asyncioreactor", "wakepy.dbus_adapters.jeepney"),
    *("argon2", "filelock", "msgspec", "psutil", "segno", "tqdm", __name__),
]


class Forked:
    """A forked process, with as much of Popen as the tests use.

    `command` is Python with a script, or -m.
    """

    def __init__(
        self,
        command: Sequence[str],
        *,
        cwd: Path,
        env: Mapping[str, str],
        stdin: IO[Any],
        stdout: IO[Any],
        stderr: IO[Any],
    ) -> None:
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(LIBRARIES)
        streams = [Connection(os.dup(each.fileno())) for each in (stdin, stdout, stderr)]
        self._command = command
        self._process = context.Process(target=_run, args=(command, cwd, env, streams), daemon=True)
        self._process.start()
        assert self._process.pid
        self.pid = self._process.pid

    def poll(self) -> int | None:
        return self._process.exitcode

    def wait(self, timeout: float | None = None) -> int:
        self._process.join(timeout)
        if (status := self.poll()) is None:
            raise subprocess.TimeoutExpired(self._command, timeout or 0)
        return status

    def send_signal(self, number: int) -> None:
        if self.poll() is None:
            os.kill(self.pid, number)

    def kill(self) -> None:
        self.send_signal(signal.SIGKILL)


def _run(command: list[str], cwd: Path, env: dict[str, str], streams: list[Connection]) -> None:
    for number, stream in enumerate(streams):
        with stream:
            os.dup2(stream.fileno(), number)
    # They must outlive the server's replacing them, as `sys.__stdout__` does.
    opened = [os.fdopen(fd, mode, 1, "utf-8", closefd=False) for fd, mode in enumerate("rww")]
    sys.stdin, sys.stdout, sys.stderr = opened
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    time.tzset()
    sys.orig_argv = command  # From which the server starts itself again.
    try:
        if command[1] == "-m":
            sys.argv = command[2:]
            runpy.run_module(command[2], run_name="__main__", alter_sys=True)
        else:
            sys.argv = command[1:]
            runpy.run_path(command[1], run_name="__main__")
    except Exception:
        traceback.print_exc()
        sys.exit(1)
    finally:
        if "serve" in command:  # A fork ends without `atexit`.
            finish_writing()
