"""Standard output and error that never make their writer wait.

On Windows, selecting text in the window stops every write to it; elsewhere, Ctrl-S or a full pipe.
"""

import atexit
import io
import queue
import sys
import threading
from contextlib import suppress
from typing import Any, TextIO

MOST_WRITES_WAITING = 2000  # Later ones are dropped. The log file has every warning.
PATIENCE = 2.0

_waiting: queue.Queue[tuple[Any, bytes] | threading.Event] = queue.Queue(MOST_WRITES_WAITING)


def write_in_background() -> None:
    sys.stdout, sys.stderr = _queued(sys.stdout), _queued(sys.stderr)
    threading.Thread(target=_write_forever, name="output", daemon=True).start()
    atexit.register(finish_writing)


def finish_writing() -> None:
    with suppress(queue.Full):
        _waiting.put_nowait(written := threading.Event())
        written.wait(PATIENCE)


class _Queued(io.RawIOBase):
    def __init__(self, target: Any) -> None:
        self._target = target

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return bool(self._target.isatty())

    def write(self, data: Any) -> int:
        with suppress(queue.Full):
            _waiting.put_nowait((self._target, bytes(data)))
        return len(data)


def _queued(stream: TextIO) -> TextIO:
    # Beneath the buffer, whose lock a stuck thread would still hold when Python ends.
    raw: Any = _Queued(getattr(stream.buffer, "raw", stream.buffer))
    return io.TextIOWrapper(raw, stream.encoding, stream.errors, write_through=True)


def _write_forever() -> None:
    while True:
        entry = _waiting.get()
        if isinstance(entry, threading.Event):
            entry.set()
            continue
        target, data = entry
        with suppress(OSError, ValueError):  # A closed window or a full disk is no reason to stop.
            while data:
                data = data[target.write(data) or len(data) :]
