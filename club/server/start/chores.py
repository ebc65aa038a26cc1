"""What `serve` does now and then, on threads beside the server."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import DatabaseError, connection

from club.server.addresses import join_url
from club.server.serving import Serving
from club.server.start.console import address_differs, qr_lines, say
from game.runtime.bus import bus

logger = logging.getLogger(__name__)


@contextmanager
def repeating(chore: Callable[[], object], pause: float) -> Iterator[None]:
    done = threading.Event()

    def repeat() -> None:
        while not done.wait(pause):
            try:
                chore()
            except (OSError, DatabaseError) as error:
                logger.warning("A routine task of the server failed: %s", error)
                connection.close()
            except Exception:
                logger.exception("A routine task of the server failed.")

    thread = threading.Thread(target=repeat, name="chore", daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join(timeout=2)


class AddressWatch:
    """Tells the terminal and the open pages when the address to join at changes."""

    def __init__(self, url: str) -> None:
        self._url = url

    def look(self) -> None:
        old, self._url = self._url, join_url()
        if self._url != old:
            say(f"The club is now at {self._url}", *qr_lines(self._url), address_differs(old))
            bus.publish("topics", ["address"])
            Serving.update(last_url=self._url)
