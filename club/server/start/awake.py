"""Keeps the laptop awake and its screen on while the server runs."""

import logging
import threading
from contextlib import suppress

from club.server.language import gettext as _
from club.server.start.console import say
from club.server.state import ServerState

logger = logging.getLogger(__name__)


def keep_awake(done: threading.Event) -> None:
    """Hold the request until `done`. Give it a thread, to which Windows ties the request."""
    try:
        from wakepy import keep

        logging.getLogger("wakepy").setLevel(logging.ERROR)
        # The screen may be the projector. And Modern Standby sleeps soon after it goes dark.
        for wish, screen_on in ((keep.presenting, True), (keep.running, False)):
            with wish(on_fail="pass") as mode:
                if mode.active:
                    with suppress(OSError):
                        ServerState.update(keeps_awake=True, keeps_screen_on=screen_on)
                    done.wait()
                    return
    except Exception as error:
        logger.info("Sleep cannot be prevented: %r", error)
    if not done.is_set():
        say(_("The server cannot keep the laptop awake. Switch off sleep yourself."))
