"""The one runner of work that nobody waits for. A failure is logged instead of lost.

Coroutines run on the event loop (`spawn`, `repeat`), and work that blocks on a thread (`start`,
`running`, `repeating`). Only the computer players have another way, their pool.
"""

import asyncio
import contextvars
import logging
import threading
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from django.db import Error as DatabaseFailure
from django.db import connection

from game.runtime.jobs import JobFailed

logger = logging.getLogger(__name__)

Job = Callable[[], object]

_tasks: set[asyncio.Task[None]] = set()  # The loop holds them only weakly.
_threads: dict[Job, threading.Thread] = {}


def spawn(work: Coroutine[Any, Any, object]) -> asyncio.Task[None]:
    """Run a coroutine on the event loop, without waiting for it."""

    async def logged() -> None:
        with _logging_failure():
            await work

    # A fresh context: the task must not inherit a request's language or database connection.
    task = asyncio.create_task(logged(), context=contextvars.Context())
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)
    return task


def repeat(step: Callable[[], Awaitable[object]], pause: float) -> None:
    """Run `step` for as long as the process lives, whatever goes wrong in it."""

    async def forever() -> None:
        while True:
            with _logging_failure():
                await step()
            await asyncio.sleep(pause)

    spawn(forever())


def start(job: Job) -> threading.Thread:
    """Run the job once on a thread, unless it is running already."""

    def run() -> None:
        _attempt(job)
        connection.close()

    if job not in _threads or not _threads[job].is_alive():
        _threads[job] = threading.Thread(target=run, name="job", daemon=True)
        _threads[job].start()
    return _threads[job]


@contextmanager
def running(job: Callable[[threading.Event], object]) -> Iterator[None]:
    """Run the job on a thread during the block. Its argument is set when it should end."""
    done = threading.Event()
    thread = start(lambda: job(done))
    try:
        yield
    finally:
        done.set()
        thread.join(timeout=2)


def repeating(job: Job, pause: float) -> AbstractContextManager[None]:
    """Run the job on a thread during the block, again after every pause."""

    def again_and_again(done: threading.Event) -> None:
        while not done.wait(pause):
            _attempt(job)

    return running(again_and_again)


def _attempt(job: Job) -> None:
    with _logging_failure(JobFailed, OSError):
        try:
            job()
        except DatabaseFailure:
            connection.close()  # It may be broken.
            raise


@contextmanager
def _logging_failure(*passing: type[Exception]) -> Iterator[None]:
    passing += (DatabaseFailure,)
    try:
        yield
    except passing as error:
        logger.warning("Background work has to wait: %s", error)
    except Exception:
        logger.exception("Background work failed.")
