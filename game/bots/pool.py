"""Thinking off the event loop, in low-priority processes. Live moves come before other work."""

import asyncio
import logging
import os
import random
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, NamedTuple, TypeVar

from game.bots.baseline import baseline_move
from game.bots.levels import THINK_SECONDS, choose
from game.bots.search import Budget
from game.engine import Move, View
from game.runtime.jobs import JobFailed, JobProcess, Priority

T = TypeVar("T")

# Searches are shortened to end by the first time; at the second, the `normal` move is played.
PLANNED_SECONDS = 0.65
PATIENCE_SECONDS = 0.85
LEAST_SECONDS = 0.005
# Far longer than any task. A process that is silent for so long is ended and replaced.
STUCK_SECONDS = 60.0

logger = logging.getLogger(__name__)


class _Task(NamedTuple):
    run: Callable[[JobProcess], Any]
    result: Future[Any]


class Thinkers:
    """A pool of thinking processes. They start when they are needed, also after `close`."""

    def __init__(self, size: int | None = None) -> None:
        self._size = size or max(1, (os.cpu_count() or 1) - 1)
        self._changed = threading.Condition()
        self._moves: deque[_Task] = deque()
        self._background: deque[_Task] = deque()
        self._workers: list[JobProcess] = []
        self._idle = 0
        self._rng = random.Random()

    @property
    def pids(self) -> list[int]:
        return [pid for worker in self._workers if (pid := worker.pid)]

    async def choose(self, level: str, view: View, *, hurry: bool = False) -> Move:
        """A legal move within a second, whatever happens. In a hurry, nobody searches."""
        try:
            if level == "strong" and not hurry and len(view.legal) > 1:
                try:
                    return await asyncio.wait_for(self._search(view), PATIENCE_SECONDS)
                except TimeoutError:
                    logger.debug("No processor time to search; playing the normal move.")
            return choose("normal" if level == "strong" else level, view, self._rng)
        except JobFailed as failure:
            logger.warning("A thinking process failed (%s); playing the baseline move.", failure)
        except Exception:
            logger.exception("A computer player failed; playing the baseline move.")
        return baseline_move(view)

    def in_background(self, function: Callable[..., T], *arguments: object) -> Future[T]:
        """Call a module-level function in a worker once no move waits. May fail with JobFailed.

        A move that arrives meanwhile has to wait for it, so it should take well under 0.3 s.
        """
        return self._submit(self._background, lambda worker: worker.call(function, *arguments))

    def close(self) -> None:
        """End the processes. Whatever was waiting for them fails with JobFailed."""
        with self._changed:
            for worker in self._workers:
                worker.retire()
            self._workers = []
            while task := self._pop():
                task.result.set_exception(JobFailed("the pool was closed"))
            self._idle = 0
            self._changed.notify_all()

    def _search(self, view: View) -> asyncio.Future[Move]:
        due = time.monotonic() + PLANNED_SECONDS
        rng = random.Random(self._rng.getrandbits(64))

        def run(worker: JobProcess) -> Any:
            share = (due - time.monotonic()) / (1 + len(self._moves) / self._size)
            budget = Budget(seconds=max(LEAST_SECONDS, min(THINK_SECONDS, share)))
            return worker.call(choose, "strong", view, rng, budget)

        return asyncio.wrap_future(self._submit(self._moves, run))

    def _submit(self, queue: deque[_Task], run: Callable[[JobProcess], Any]) -> Future[Any]:
        task = _Task(run, Future())
        with self._changed:
            queue.append(task)
            waiting = len(self._moves) + len(self._background)
            if waiting > self._idle and len(self._workers) < self._size:
                worker = JobProcess(Priority.LOWEST, "game.bots.levels", STUCK_SECONDS)
                self._workers.append(worker)
                threading.Thread(
                    target=self._serve, args=(worker,), name="thinker", daemon=True
                ).start()
            self._changed.notify_all()
        return task.result

    def _serve(self, worker: JobProcess) -> None:
        while task := self._wait_for_task(worker):
            try:
                task.result.set_result(task.run(worker))
            except Exception as error:
                if isinstance(error, JobFailed) and error.traceback:
                    logger.error("A thinking process met a fault.\n%s", error.traceback)
                task.result.set_exception(error)
        worker.close()

    def _wait_for_task(self, worker: JobProcess) -> _Task | None:
        with self._changed:
            while worker in self._workers:
                if task := self._pop():
                    return task
                self._idle += 1
                self._changed.wait()
                self._idle -= worker in self._workers
        return None

    def _pop(self) -> _Task | None:
        """The most urgent task that somebody still waits for."""
        while queue := self._moves or self._background:
            task = queue.popleft()
            if task.result.set_running_or_notify_cancel():
                return task
        return None


thinkers = Thinkers()
