"""The threads on which live play uses the database.

Each keeps its connection, and none is shared with web requests or with slower work.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import Error as DatabaseFailure
from django.db import connection

P = ParamSpec("P")
T = TypeVar("T")


class DatabaseThread:
    def __init__(self, name: str) -> None:
        self._executor = ThreadPoolExecutor(1, name)

    def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> asyncio.Future[T]:
        call = partial(work, *args, **kwargs)
        return asyncio.get_running_loop().run_in_executor(self._executor, _reconnecting, call)


def _reconnecting(call: Callable[[], T]) -> T:
    try:
        return call()
    except DatabaseFailure:
        # The connection may be broken; the next call opens a new one.
        connection.close()
        raise


writing = DatabaseThread("writing")
reading = DatabaseThread("reading")
timekeeping = DatabaseThread("timekeeping")
housekeeping = DatabaseThread("housekeeping")
