"""Calls functions in a child process, where they do not take turns with every move.

The parent writes a pickled function and its arguments to the child's standard input, and reads
the pickled result, or a JobFailed, from its standard output. `job_child` is the other end. It is
not `multiprocessing`, whose children import the server's main module, and with it Django.
"""

import math
import pickle
import subprocess
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from enum import IntEnum
from typing import TypeVar

import psutil

from game.runtime.children import start_module

T = TypeVar("T")

_MEASURE_MEMORY_EVERY = 0.02


class Priority(IntEnum):
    """A child's share of the processor. The values are those of `nice`."""

    NORMAL = 0
    LOW = 15
    LOWEST = 19  # Only what nothing else wants.


class JobFailed(Exception):
    """The function raised, or its process ended before it answered."""

    def __init__(self, reason: str = "", traceback: str = "") -> None:
        super().__init__(reason)
        self.traceback = traceback  # The child's, if the function raised.


def run_in_child(
    function: Callable[..., T], *arguments: object, priority: Priority = Priority.NORMAL
) -> T:
    """Call a module's function in a new process that has Django set up. Raises JobFailed."""
    with closing(JobProcess(priority, set_up="django:setup")) as process:
        return process.call(function, *arguments)


class JobProcess:
    """A child that answers one call at a time. It starts on the first, and again after a death.

    `set_up` names a module for it to import first, or a "module:function" to call. A call that
    passes `most_seconds` or `most_bytes` of memory ends the child.
    """

    def __init__(
        self,
        priority: Priority = Priority.NORMAL,
        set_up: str = "",
        most_seconds: float = math.inf,
        most_bytes: int | None = None,
    ) -> None:
        self._priority, self._set_up = priority, set_up
        self._most_seconds, self._most_bytes = most_seconds, most_bytes
        self._process: subprocess.Popen[bytes] | None = None
        self._retired = False

    @property
    def pid(self) -> int | None:
        process = self._process
        return process.pid if process else None

    def call(self, function: Callable[..., T], *arguments: object) -> T:
        """Wait for the child to call a module's function, and give its result. Raises JobFailed."""
        # Pickled twice, so that the thread that receives it need not import anything.
        call = pickle.dumps(pickle.dumps((function, arguments)))
        answered = threading.Event()
        try:
            process = self._process = self._process or self._start()
            if self._retired:
                _kill(process)
            threading.Thread(target=self._watch, args=(process, answered), daemon=True).start()
            assert process.stdin and process.stdout
            process.stdin.write(call)
            process.stdin.flush()
            answer: T | JobFailed = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self.close()
            raise JobFailed(f"The process for {function.__name__} ended: {error!r}") from None
        finally:
            answered.set()
        if isinstance(answer, JobFailed):
            raise answer
        return answer

    def retire(self) -> None:
        """End the child for good, from any thread. A call in progress raises JobFailed."""
        self._retired = True
        if process := self._process:
            _kill(process)

    def close(self) -> None:
        """End the child and wait for it, from the thread that calls."""
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:  # Leaving the block closes the pipes, and waits.
                _kill(process)

    def _start(self) -> subprocess.Popen[bytes]:
        return start_module(
            *("game.runtime.job_child", self._priority.name, self._set_up),
            idle=self._priority is not Priority.NORMAL,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

    def _watch(self, process: subprocess.Popen[bytes], answered: threading.Event) -> None:
        deadline = time.monotonic() + self._most_seconds
        pause = _MEASURE_MEMORY_EVERY if self._most_bytes else min(self._most_seconds, 1)
        while not answered.wait(pause):
            if time.monotonic() > deadline or (
                self._most_bytes and _memory_of(process) > self._most_bytes
            ):
                _kill(process)


def _memory_of(process: subprocess.Popen[bytes]) -> int:
    with suppress(psutil.Error):
        return sum(each.memory_info().rss for each in _with_children(process))
    return 0


def _kill(process: subprocess.Popen[bytes]) -> None:
    if process.poll() is None:
        with suppress(psutil.Error):
            for each in _with_children(process):
                each.kill()
        process.kill()


def _with_children(process: subprocess.Popen[bytes]) -> list[psutil.Process]:
    """The process and its children.

    On Windows the process is a launcher, and Python is its child.
    """
    found = psutil.Process(process.pid)
    return [*found.children(), found]
