"""The club's commands on a laptop with a quirk: python -m tests.support.odd_laptop QUIRK ..."""

import gc
import os
import selectors
import signal
import sys
import threading
import time
from pathlib import Path
from typing import Any


def windows_select() -> None:
    """As in python.org's Python for Windows."""

    class Limited(selectors.SelectSelector):
        def select(self, timeout: float | None = None) -> Any:
            if len(self.get_map()) > 512:
                raise ValueError("too many file descriptors in select()")
            return super().select(timeout)

    selectors.DefaultSelector = Limited  # type: ignore[assignment, misc]


def failing_select() -> None:
    """The event loop fails once the file `fail` is in the working folder."""

    class Failing(selectors.DefaultSelector):
        def select(self, timeout: float | None = None) -> Any:
            if Path("fail").exists():
                raise ValueError("an invented fault")
            return super().select(timeout)

    selectors.DefaultSelector = Failing  # type: ignore[misc]


def no_garbage_collection() -> None:
    """The file `sockets` in the working folder says how many are in memory."""

    def count() -> None:
        while True:
            kinds = [type(each).__name__ for each in gc.get_objects()]
            Path("sockets").write_text(str(kinds.count("WebSocketProtocol")))
            time.sleep(0.2)

    gc.set_threshold(0)
    threading.Thread(target=count, daemon=True).start()


def killed_while_migrating() -> None:
    """`kill -9` between the last migration's changes and Django's note of it."""
    from django.db.migrations.recorder import MigrationRecorder

    record = MigrationRecorder.record_applied

    def die_first(recorder: MigrationRecorder, app: str, name: str) -> None:
        if app == "review":
            os.kill(os.getpid(), signal.SIGKILL)
        record(recorder, app, name)

    MigrationRecorder.record_applied = die_first  # type: ignore[assignment, method-assign]


def next_release() -> None:
    import club

    club.__version__ = "99"


def with_quirk(server: Any, quirk: Any) -> Any:
    """Give a ClubServer the quirk. Its working folder is the one that it was made with."""
    server.program = [sys.executable, "-m", __name__, quirk.__name__]
    server.starts_forked = False  # The quirk has to come before the libraries.
    server.env["PYTHONPATH"] = str(Path(__file__).resolve().parents[2])
    return server


if __name__ == "__main__":
    globals()[sys.argv.pop(1)]()
    from club.cli import main

    sys.exit(main())
