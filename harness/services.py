"""A throwaway Redis and a throwaway PostgreSQL, on loopback only."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit

import psycopg

from harness.waiting import wait_until


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def find_redis() -> str | None:
    return shutil.which("redis-server") or shutil.which("valkey-server")


def find_nginx() -> str | None:
    return shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


def find_postgres() -> Path | None:
    """The folder of PostgreSQL's programs. Debian keeps it off the PATH."""
    on_path = [Path(found).resolve() for found in [shutil.which("initdb")] if found]
    found = on_path or sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return found[-1].parent if found else None


class Redis:
    """`with Redis() as redis:` gives `redis.url`. It can be killed and started again."""

    def __init__(self) -> None:
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *exception: object) -> None:
        self.kill()

    def start(self) -> Self:
        self._folder = tempfile.TemporaryDirectory(prefix="pepan-redis-")
        self.process = subprocess.Popen(
            [str(find_redis()), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""],
            cwd=self._folder.name,
            stdout=subprocess.DEVNULL,
        )
        wait_until(lambda: is_listening(self.port))
        return self

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        self._folder.cleanup()


class Postgres:
    """`with Postgres() as postgres:` gives `postgres.url`, from which `new_database` makes more."""

    def __init__(self, durable: bool = False) -> None:
        self._port, self._password = free_port(), secrets.token_hex(12)
        self._durable = durable
        self.url = f"postgres://pepan:{self._password}@127.0.0.1:{self._port}/postgres"

    def __enter__(self) -> Self:
        self._folder = Path(tempfile.mkdtemp(prefix="pepan-postgres-"))
        (self._folder / "password").write_text(self._password)
        if user := _unprivileged_user():
            for path in (self._folder, self._folder / "password"):
                shutil.chown(path, user)
        self._run(
            *("initdb", "--no-sync", "--username=pepan", "--encoding=UTF8", f"--locale={_LOCALE}"),
            *("--auth=scram-sha-256", "--pwfile=password"),
        )
        with (self._folder / "data" / "postgresql.conf").open("a") as configuration:
            configuration.write(
                f"port = {self._port}\nlisten_addresses = '127.0.0.1'\n"
                "unix_socket_directories = ''\nmax_connections = 300\njit = off\n"
                f"fsync = {self._durable}\nsynchronous_commit = {self._durable}\n"
                f"full_page_writes = {self._durable}\n"
            )
        self._run("pg_ctl", "start", "--wait", "--log=log")
        return self

    def __exit__(self, *exception: object) -> None:
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")
        shutil.rmtree(self._folder)

    def _run(self, program: str, *arguments: str) -> None:
        programs = find_postgres()
        assert programs, "PostgreSQL is not installed"
        as_user: dict[str, Any] = {"user": user} if (user := _unprivileged_user()) else {}
        subprocess.run(
            [programs / program, "--pgdata=data", *arguments],
            cwd=self._folder,
            stdout=subprocess.DEVNULL,
            check=True,
            **as_user,
        )


_LOCALE = "C.UTF-8" if Path("/usr/lib/locale/C.utf8").exists() else "C"


def _unprivileged_user() -> str | None:
    """The user to run PostgreSQL as, which refuses to run as root."""
    return "nobody" if os.name == "posix" and os.geteuid() == 0 else None


def new_database(server_url: str, template_url: str | None = None) -> str:
    """The URL of a new database on that server: empty, or a copy of another."""
    template = urlsplit(template_url).path[1:] if template_url else "template1"
    name = f"club_{secrets.token_hex(6)}"
    with psycopg.connect(server_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return urlsplit(server_url)._replace(path=f"/{name}").geturl()


@contextmanager
def postgres_server() -> Iterator[str]:
    """The URL of the server in PEPAN_TEST_POSTGRES, or else of one started for the purpose."""
    if running := os.environ.get("PEPAN_TEST_POSTGRES"):
        yield running
    else:
        with Postgres() as postgres:
            yield postgres.url
