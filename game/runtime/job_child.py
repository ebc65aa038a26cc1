"""The child's end of `jobs`: it answers the calls on standard input, until that closes."""

import os
import pickle
import pkgutil
import queue
import signal
import sys
import threading
import traceback
from contextlib import suppress
from typing import IO

from game.runtime.jobs import JobFailed, Priority
from game.runtime.loading import loading


def main(priority: Priority, set_up: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    calls: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    from_parent, to_parent = _take_over(sys.stdin, "rb"), _take_over(sys.stdout, "wb")
    threading.Thread(target=_receive, args=(from_parent, calls), daemon=True).start()
    if priority is Priority.LOW:
        _lower(priority)
    if set_up:
        with loading():
            if callable(found := pkgutil.resolve_name(set_up)):
                found()
    # Only now, because on a busy machine importing at this priority takes many seconds.
    if priority is Priority.LOWEST:
        _lower(priority)
    while True:
        to_parent.write(_answer(calls.get()))
        to_parent.flush()


def _take_over(stream: IO[str], mode: str) -> IO[bytes]:
    """Move a pipe off its standard stream.

    A stray `print` would spoil an answer, and on Windows a waiting read blocks some imports.
    """
    pipe = os.fdopen(os.dup(stream.fileno()), mode)
    os.dup2(os.open(os.devnull, os.O_RDWR), stream.fileno())
    return pipe


def _receive(pipe: IO[bytes], calls: queue.SimpleQueue[bytes]) -> None:
    """Pass the calls on. The pipe closes however the parent ends, and that ends the child."""
    try:
        while True:
            calls.put(pickle.load(pipe))
    finally:
        os._exit(0)


def _answer(call: bytes) -> bytes:
    try:
        function, arguments = pickle.loads(call)
        return pickle.dumps(function(*arguments))
    except Exception as error:
        summary = traceback.format_exception_only(error)[-1].strip()
        return pickle.dumps(JobFailed(summary, traceback.format_exc()))


def _lower(priority: Priority) -> None:
    """Give way to other processes. On Windows the child was started that way."""
    with suppress(OSError):
        if sys.platform != "win32":
            os.nice(priority)
        if sys.platform == "linux" and priority is Priority.LOWEST:
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


if __name__ == "__main__":
    main(Priority[sys.argv[1]], sys.argv[2])
