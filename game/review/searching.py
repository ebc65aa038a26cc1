"""A hint or a comparison holds one of the few threads for pages, so one runs at a time."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

_searching = threading.Lock()


@contextmanager
def turn_to_search() -> Iterator[bool]:
    """Gives True to the one request that may search now, and False at once to any other."""
    is_mine = _searching.acquire(blocking=False)
    try:
        yield is_mine
    finally:
        if is_mine:
            _searching.release()
