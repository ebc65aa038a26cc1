"""Keeps the laptop from going to sleep while the server runs."""

import logging
import threading
from contextlib import suppress

from club.server.start.console import say
from club.server.state import ServerState

logger = logging.getLogger(__name__)

CANNOT = "The server cannot keep this machine awake: switch off sleep in its power settings."


def keep_awake(done: threading.Event) -> None:
    """Needs a thread: asking the desktop can take seconds, and Windows ties the request to it."""
    try:
        from wakepy import keep

        logging.getLogger("wakepy").setLevel(logging.ERROR)
        # Some desktops offer only the second, which keeps the screen on as well.
        for wish in (keep.running, keep.presenting):
            with wish(on_fail="pass") as mode:
                if mode.active:
                    with suppress(OSError):
                        ServerState.update(keeps_awake=True)
                    done.wait()
                    return
    except Exception as error:
        logger.info("Sleep cannot be prevented: %r", error)
    if not done.is_set():
        say(CANNOT)
