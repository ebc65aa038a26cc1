"""The Redis that was named, or a private one that lives and ends with the server."""

import logging
import os
import shutil
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import psutil

from club.server.services import is_own_folder, private_redis_socket, socket_url
from club.server.trouble import Trouble
from game.runtime.children import end

logger = logging.getLogger(__name__)

PROGRAMS = ("redis-server", "valkey-server")
START_SECONDS = 10


def find_redis() -> str | None:
    # asyncio has no unix sockets on Windows.
    return next(filter(None, map(shutil.which, PROGRAMS)), None) if os.name == "posix" else None


def check_named_redis(url: str) -> None:
    import redis

    try:
        with redis.Redis.from_url(url, socket_connect_timeout=3, socket_timeout=3) as client:
            client.ping()
    except (redis.RedisError, OSError, ValueError, TypeError) as error:
        # The URL itself is not shown: it may hold a password.
        raise Trouble(
            f"The Redis in PEPAN_REDIS_URL cannot be reached ({str(error).rstrip('.')}): "
            "start it, correct the URL, or unset PEPAN_REDIS_URL."
        ) from None


class PrivateRedis:
    """Runs a Redis that stores nothing, on a socket that other users cannot open."""

    def __init__(self, program: str, data_folder: Path) -> None:
        self._program = program
        self._socket = private_redis_socket(data_folder)
        self._folder = self._socket.parent
        self._pid_file = self._folder / "pid"
        self._process: subprocess.Popen[bytes] | None = None
        self.url = socket_url(self._socket)

    def start(self) -> bool:
        try:
            self._folder.mkdir(mode=0o700, exist_ok=True)
            if not is_own_folder(self._folder):
                return False
            self._end_leftover()
            self._socket.unlink(missing_ok=True)
            self._process = subprocess.Popen(
                [
                    *(self._program, "--port", "0", "--save", "", "--appendonly", "no"),
                    *("--unixsocket", self._socket, "--unixsocketperm", "700"),
                    *("--pidfile", self._pid_file),
                ],
                cwd=self._folder,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        except OSError:
            return False
        give_up_at = time.monotonic() + START_SECONDS
        while self._process.poll() is None and time.monotonic() < give_up_at:
            if self._answers():
                return True
            time.sleep(0.005)
        self._process.kill()
        return False

    def keep_alive(self) -> None:
        if self._process and self._process.poll() is not None and self.start():
            logger.warning("The private Redis had stopped, and was started again.")

    def stop(self) -> None:
        if self._process:
            end(self._process)
            shutil.rmtree(self._folder, ignore_errors=True)

    def _answers(self) -> bool:
        with socket.socket(socket.AF_UNIX) as probe:
            return probe.connect_ex(str(self._socket)) == 0

    def _end_leftover(self) -> None:
        """End the Redis of a server that was killed."""
        with suppress(OSError, ValueError, psutil.Error):
            leftover = psutil.Process(int(self._pid_file.read_text()))
            # After a reboot the number may belong to another program.
            if self._folder.samefile(leftover.cwd()):
                leftover.kill()
