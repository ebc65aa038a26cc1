"""The one job that makes Reviews: first those that were asked for, then the backlog."""

from collections.abc import Callable
from typing import Any

from game.bots.pool import thinkers
from game.review import idle, reviewer
from game.review.analysis import Run
from game.runtime import background


def start_if_due(**kwargs: object) -> None:
    """Start a review if the club is idle. `housekeeping` calls it, in one process only."""
    if reviewer.queue().exists() or idle.backlog.is_due():
        background.start(_work)


def work_through(run: Run) -> None:
    while reviewer.work_through_queue(run) and idle.backlog.is_due():
        idle.backlog.review_next(run)


def _work() -> None:
    work_through(_in_worker)


def _in_worker(function: Callable[..., Any], *arguments: object) -> Any:
    return thinkers.in_background(function, *arguments).result()
