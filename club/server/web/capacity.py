"""How many connections this process can hold, and what that is in phones."""

import selectors
import sys
from functools import cache
from typing import NamedTuple

# Windows' select() raises past 512 sockets, of which the event loop and Redis need some.
MOST_SELECTED = 490
OTHER_FILES = 100  # The database's, logs and pipes.


class Capacity(NamedTuple):
    connections: int

    @property
    def sockets(self) -> int:
        """How many may be WebSockets. The rest is for pages and files, which take turns."""
        return self.connections - 30

    @property
    def phones(self) -> int:
        """How many phones are let in, with one socket each. Some are kept for players."""
        return self.sockets - 60


@cache
def capacity() -> Capacity:
    if sys.platform == "win32" or issubclass(selectors.DefaultSelector, selectors.SelectSelector):
        return Capacity(MOST_SELECTED)
    import resource

    files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return Capacity(sys.maxsize if files == resource.RLIM_INFINITY else files - OTHER_FILES)
