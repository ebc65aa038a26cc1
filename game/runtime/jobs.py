"""Background work that blocks: once or again and again, on a thread or in a process of its own.

Only the computer players have another way, their pool.
"""

import logging
import os
import pkgutil
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import django
import psutil
from django.db import Error as DatabaseFailure
from django.db import connection

from game.runtime.children import start_module

logger = logging.getLogger(__name__)

Job = Callable[[], object]

_threads: dict[Job, threading.Thread] = {}


class JobFailed(Exception):
    pass


def start(job: Job) -> None:
    """Run it once, unless it is running already."""

    def run() -> None:
        _attempt(job)
        connection.close()

    if job not in _threads or not _threads[job].is_alive():
        _threads[job] = _thread(run)


@contextmanager
def repeating(job: Job, pause: float) -> Iterator[None]:
    done = threading.Event()

    def run() -> None:
        while not done.wait(pause):
            _attempt(job)

    thread = _thread(run)
    try:
        yield
    finally:
        done.set()
        thread.join(timeout=2)


def apart(function: Callable[..., object], *arguments: str, idle: bool = False) -> bytes:
    """Call a module's function in a new process, where it does not take turns with every move.

    Gives the bytes that it returned, if any. Raises JobFailed. The process ends with this one.
    """
    name = f"{function.__module__}:{function.__name__}"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    try:
        process = start_module(__name__, name, *arguments, idle=idle, **pipes)
    except OSError as error:
        raise JobFailed(f"{name}: {error}") from None
    with process:
        if idle and sys.platform != "win32":
            with suppress(psutil.Error):
                psutil.Process(process.pid).nice(15)
        output = process.stdout.read() if process.stdout else b""
        if process.wait():
            raise JobFailed(f"{name}: {output.decode(errors='replace')}")
    return output


def _thread(run: Job) -> threading.Thread:
    thread = threading.Thread(target=run, name="job", daemon=True)
    thread.start()
    return thread


def _attempt(job: Job) -> None:
    try:
        job()
    except (JobFailed, OSError, DatabaseFailure) as error:
        logger.warning("A background job has to wait: %s", error)
        connection.close()
    except Exception:
        logger.exception("A background job failed.")


def _work_apart(name: str, *arguments: str) -> None:
    def end_with_parent() -> None:
        os.read(sys.stdin.fileno(), 1)  # The pipe closes however the parent ends.
        os._exit(1)

    try:
        django.setup()
        function = pkgutil.resolve_name(name)
        _thread(end_with_parent)  # Only now: on Windows, a waiting read can block an import.
        result = function(*arguments)
    except Exception as error:
        sys.stdout.buffer.write(traceback.format_exception_only(error)[-1].strip().encode())
        sys.exit(1)
    sys.stdout.buffer.write(result if isinstance(result, bytes) else b"")


if __name__ == "__main__":
    _work_apart(*sys.argv[1:])
