"""The club under soak: its servers, its Redis, and ways to kill them."""

import asyncio
import random
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import psutil

from harness.server import DATABASE, ClubServer
from harness.services import Postgres, Redis, new_database

# Every wait of the game is this much shorter, so that clocks and stand-ins take part.
TIME_SCALE = 0.15
LONGEST_REDIS_OUTAGE = 3.0

T = TypeVar("T")


class Backstage(ClubServer):
    """Reaches the database whether or not a server is running. It is never started."""

    def stop(self) -> None:
        self.end_backstage()


class Club:
    def __init__(
        self, servers: list[ClubServer], backstage: Backstage, redis: Redis | None
    ) -> None:
        self.servers = servers
        self.whole = True  # False while a server is being started again.
        self._backstage, self._redis = backstage, redis
        self._one_at_a_time = asyncio.Lock()
        self._start_took = 1.0
        self._orphans: list[psutil.Process] = []

    async def behind_the_scenes(self, work: Callable[[ClubServer], T]) -> T:
        def run() -> T:
            result = work(self._backstage)
            # An open connection would spare SQLite its recovery after a kill.
            self._backstage.run("from django.db import connection; connection.close()")
            return result

        async with self._one_at_a_time:
            return await asyncio.to_thread(run)

    async def query(self, code: str, **values: Any) -> Any:
        return await self.behind_the_scenes(lambda backstage: backstage.run(code, **values))

    def kill(self, server: ClubServer, with_workers: bool) -> None:
        self.whole = False
        self._orphans += _descendants(server)
        workers = workers_of(server) if with_workers else []
        server.kill()
        for worker in workers:
            with suppress(psutil.NoSuchProcess):
                worker.kill()

    async def start_again(self, server: ClubServer) -> None:
        began = time.monotonic()
        await asyncio.to_thread(server.start)
        self._start_took, self.whole = time.monotonic() - began, True

    async def kill_while_starting(self, server: ClubServer, rng: random.Random) -> None:
        dead = server.process
        starting = asyncio.create_task(asyncio.to_thread(server.start))
        await asyncio.wait([starting], timeout=rng.uniform(0.3, 1) * self._start_took)
        while server.process is dead and not starting.done():
            await asyncio.wait([starting], timeout=0.01)
        self.kill(server, with_workers=True)
        with suppress(RuntimeError):  # That is how `start` says that the server stopped.
            await starting

    async def kill_redis(self, rng: random.Random) -> bool:
        """Kill Redis, and say whether one was running.

        A private one is the server's to start again.
        """
        if self._redis:
            self._redis.kill()
            await asyncio.sleep(rng.uniform(0, LONGEST_REDIS_OUTAGE))
            await asyncio.to_thread(self._redis.start)
            return True
        private = [each for each in _descendants(self.servers[0]) if _is_redis(each)]
        for process in private:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        return bool(private)

    def left_behind(self) -> list[str]:
        """The processes of killed servers that still run, and any second Redis of a living one."""
        extra = list(self._orphans)
        for server in self.servers:
            extra += [each for each in _descendants(server) if _is_redis(each)][1:]
        return [described for process in extra if (described := _command_of(process))]


def workers_of(server: ClubServer) -> list[psutil.Process]:
    return [each for each in _descendants(server) if "server.start.worker" in _command_of(each)]


def _descendants(server: ClubServer) -> list[psutil.Process]:
    if server.process.poll() is not None:
        return []
    return psutil.Process(server.process.pid).children(recursive=True)


def _command_of(process: psutil.Process) -> str:
    """The process's command line, which is empty once it has ended."""
    with suppress(psutil.Error):
        if process.is_running():
            return " ".join(process.cmdline()).strip()
    return ""


def _is_redis(process: psutil.Process) -> bool:
    return any(name in _command_of(process) for name in ("redis-server", "valkey-server"))


@contextmanager
def running_club(folder: Path, workers: int, two_instances: bool) -> Iterator[Club]:
    """One `serve` on SQLite, or two that share PostgreSQL, Redis and a key."""
    with ExitStack() as stack:
        env, redis = {"PEPAN_TIME_SCALE": str(TIME_SCALE), DATABASE: ""}, None
        if two_instances:
            redis = stack.enter_context(Redis())
            env |= {
                DATABASE: new_database(stack.enter_context(Postgres(durable=True)).url),
                "PEPAN_REDIS_URL": redis.url,
                "PEPAN_SECRET_KEY": secrets.token_urlsafe(48),
            }
        servers = [
            ClubServer(folder / name, ["--workers", str(workers)], env)
            for name in (("first", "second") if two_instances else ("first",))
        ]
        for server in servers:
            stack.callback(server.stop)  # First, so that one that never answers is ended too.
            server.start()
        backstage = Backstage(folder / "first", env=env)
        stack.callback(backstage.stop)
        yield Club(servers, backstage, redis)
