"""Settings for the database and the channel layer."""

import hashlib
import importlib.util
import os
from pathlib import Path
from typing import Any
from urllib.parse import quote

import dj_database_url

from club.server import sqlite_files
from club.server.trouble import Trouble

# macOS allows a unix socket's path 104 bytes, Linux 108.
MAX_SOCKET_PATH = 100


def database_settings(folder: Path) -> dict[str, Any]:
    url = os.environ.get("PEPAN_DATABASE_URL")
    # A few threads do all the work, and each keeps its connection.
    return (_postgresql(url) if url else _sqlite(folder)) | {
        "CONN_MAX_AGE": None,
        "CONN_HEALTH_CHECKS": True,
    }


def layer_settings(redis_url: str | None, database: dict[str, Any]) -> dict[str, Any]:
    if not redis_url:
        return {"BACKEND": "channels.layers.InMemoryChannelLayer"}
    # Messages cross Redis's database numbers, so clubs that share a Redis are told apart by this.
    name = database["NAME"].resolve() if isinstance(database["NAME"], Path) else database["NAME"]
    return {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {
            "hosts": [{"address": redis_url, "socket_timeout": 10, "max_connections": 20}],
            "prefix": f"pepan-{hashlib.sha256(os.fsencode(name)).hexdigest()[:12]}",
        },
    }


def redis_in_use(folder: Path) -> str | None:
    """The Redis that was named, or else the private one of a server on this folder."""
    if named := os.environ.get("PEPAN_REDIS_URL"):
        return named
    socket = private_redis_socket(folder)
    return socket_url(socket) if is_own_folder(socket.parent) and socket.exists() else None


def private_redis_socket(folder: Path) -> Path:
    """Where the folder's private Redis listens, so that commands can find it."""
    beside_data = folder.resolve() / "redis" / "socket"
    if len(os.fsencode(beside_data)) <= MAX_SOCKET_PATH:
        return beside_data
    return Path("/tmp", f"pepan-{hashlib.sha256(bytes(beside_data)).hexdigest()[:16]}", "socket")


def socket_url(socket: Path) -> str:
    return f"unix://{quote(bytes(socket))}"


def is_own_folder(folder: Path) -> bool:
    """Whether this user owns the folder. Anyone may have made one that is found in /tmp."""
    return os.name == "posix" and folder.is_dir() and folder.lstat().st_uid == os.geteuid()


def _sqlite(folder: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "club.sqlite3",
        "OPTIONS": {
            # Without fullfsync, a Mac leaves what was synced in the drive's cache.
            "init_command": "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 5,
            "factory": sqlite_files.Connection,
        },
    }


def _postgresql(url: str) -> dict[str, Any]:
    try:
        parsed = dict(dj_database_url.parse(url))
    except ValueError:
        parsed = {}
    if parsed.get("ENGINE") != "django.db.backends.postgresql" or not parsed["NAME"]:
        raise Trouble(
            "PEPAN_DATABASE_URL does not name a PostgreSQL database: write it as "
            "postgres://USER:PASSWORD@HOST/NAME, or unset it to use SQLite."
        )
    if not importlib.util.find_spec("psycopg"):
        raise Trouble(
            "PostgreSQL needs the driver psycopg[binary], which is not installed. A checkout "
            "installs it by itself, and the downloads have none: unset PEPAN_DATABASE_URL there."
        )
    options: Any = parsed.get("OPTIONS", {})
    # As on SQLite, a write that has waited five seconds for a lock is refused.
    return parsed | {"OPTIONS": {"connect_timeout": 5, "options": "-c lock_timeout=5s", **options}}
