"""The server's end of one thinking process."""

import contextlib
import pickle
import subprocess
import threading
from collections.abc import Callable
from typing import Any

from game.runtime.children import start_module

# Far longer than any task. A process that is silent for so long is ended and replaced.
STUCK_SECONDS = 60.0


class WorkerDied(Exception):
    """The process ended, or could not be started, before it answered."""


class WorkerProcess:
    """Starts on the first call, and again after a death. One thread at a time may call."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._retired = False

    @property
    def pid(self) -> int | None:
        process = self._process
        return process.pid if process else None

    def call(self, function: Callable[..., Any], *arguments: object) -> Any:
        """Block until the process has called a module-level function. Raises WorkerDied."""
        watchdog = threading.Timer(STUCK_SECONDS, self.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            process = self._process = self._process or _start()
            if self._retired:
                process.kill()
            assert process.stdin and process.stdout
            process.stdin.write(pickle.dumps((function, arguments)))
            process.stdin.flush()
            return pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self.close()
            raise WorkerDied(repr(error)) from None
        finally:
            watchdog.cancel()

    def kill(self) -> None:
        """End the process, from any thread. A call in progress raises WorkerDied."""
        if process := self._process:
            process.kill()

    def retire(self) -> None:
        """Like `kill`, but a process that is only now starting is ended too."""
        self._retired = True
        self.kill()

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            # Leaving the block closes the pipes and reaps the process.
            with contextlib.suppress(OSError), process:
                process.kill()


def _start() -> subprocess.Popen[bytes]:
    # Not multiprocessing: its children import the server's main module, and with it Django.
    return start_module(
        "game.bots.worker", idle=True, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )
