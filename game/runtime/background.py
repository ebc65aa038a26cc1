"""Tasks on the event loop that nobody waits for."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from django.db import Error as DatabaseFailure

logger = logging.getLogger(__name__)

# The loop holds tasks only weakly.
_running: set[asyncio.Task[None]] = set()


def spawn(work: Coroutine[Any, Any, object]) -> asyncio.Task[None]:
    """Run `work`, logging a failure instead of losing it."""
    # A fresh context: the task must not inherit a request's language or database connection.
    task = asyncio.create_task(_logged(work), context=contextvars.Context())
    _running.add(task)
    task.add_done_callback(_running.discard)
    return task


def repeat(step: Callable[[], Awaitable[object]], pause: float) -> None:
    """Run `step` for as long as the process lives, whatever goes wrong in it."""

    async def forever() -> None:
        while True:
            await _logged(step())
            await asyncio.sleep(pause)

    spawn(forever())


async def _logged(work: Awaitable[object]) -> None:
    try:
        await work
    except DatabaseFailure as error:
        logger.warning("The database cannot be used just now: %s", error)
    except Exception:
        logger.exception("A background task failed.")
