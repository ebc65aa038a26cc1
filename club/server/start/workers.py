"""Several Daphne processes on one listening socket."""

import json
import logging
import socket
import subprocess
import time

from django.conf import settings

from club.server.start.signals import stop
from club.server.start.worker import Access, process_name
from game.runtime.children import end, start_module

logger = logging.getLogger(__name__)

LOOK_EVERY = 0.2
# A worker that cannot start at all is not tried in a tight loop.
SHORTEST_LIFE = 2.0


def run_workers(count: int, listener: socket.socket, access: Access, redis_url: str) -> None:
    """Start the workers, and replace any that dies, until the server is to stop."""
    running: dict[int, tuple[subprocess.Popen[bytes], float]] = {}

    def start(number: int) -> None:
        process = start_module(
            "club.server.start.worker",
            json.dumps([number, listener.fileno(), *access]),
            env={
                "PEPAN_PROCESS_NAME": process_name(settings.DATA_DIR, number),
                "PEPAN_REDIS_URL": redis_url,
            },
            stdin=subprocess.PIPE,
            pass_fds=[listener.fileno()],
        )
        running[number] = process, time.monotonic()

    try:
        for number in range(1, count + 1):
            start(number)
        while not stop.asked:
            time.sleep(LOOK_EVERY)
            for number, (process, started_at) in running.items():
                if process.poll() is not None and time.monotonic() - started_at > SHORTEST_LIFE:
                    logger.warning("Worker %d stopped, and is being replaced.", number)
                    process.communicate()
                    start(number)
    finally:
        for process, _ in running.values():
            process.terminate()
        for process, _ in running.values():
            end(process)
