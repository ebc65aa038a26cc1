"""Makes sure that the database is sound and up to date before anything uses it."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections
from filelock import FileLock

from club.server.backups import shelf
from club.server.backups.saving import save_backup
from club.server.installation import IN_CHECKOUT
from club.server.logs import UNAVAILABLE
from club.server.schema import Schema
from club.server.start.console import say
from club.server.trouble import Trouble

# PostgreSQL's advisory locks: any numbers that all machines agree on.
_MIGRATING, _IN_SERVICE = 0x5045_5042, 0x5045_5043


def prepare() -> None:
    """Make or upgrade the tables. Any number of processes may do so at once."""
    with explained(), _one_at_a_time():
        schema = Schema.of_database()
        if schema.is_newer:
            raise Trouble(
                "The club's database was made by a newer Pepan Durak: update this one. "
                + _way_back("Or go back to the latest backup that it can read")
            )
        if not schema.is_current:
            if schema.steps:
                save_backup(shelf.new_path("before-upgrade"))
                shelf.thin_out()
            call_command("migrate", verbosity=0, skip_checks=True)


@contextmanager
def in_service() -> Iterator[None]:
    """Check and prepare the database, and hold it against `restore`, while a server runs."""
    if connection.vendor == "sqlite":
        _check_file(Path(connection.settings_dict["NAME"]))
        prepare()
        yield
        # So that the one file is the whole database, for whoever copies it.
        with suppress(DatabaseError):
            _ask(connection, "PRAGMA wal_checkpoint(TRUNCATE)")
        connection.close()
        return
    with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as holder:
        with explained():
            if not _ask(holder, f"SELECT pg_try_advisory_lock_shared({_IN_SERVICE})"):
                raise Trouble("The club is being restored from a backup: start when that is done.")
        prepare()
        yield


def claim_from_all_servers() -> bool:
    """On PostgreSQL: false if any machine serves this database. The claim ends with the process."""
    return bool(_ask(connection, f"SELECT pg_try_advisory_lock({_IN_SERVICE})"))


def is_intact() -> bool:
    """On SQLite: reads every page of the file."""
    return bool(_ask(connection, "PRAGMA quick_check(1)") == "ok")


@contextmanager
def explained() -> Iterator[None]:
    """Turn a database that is out of reach, locked, full or damaged into a plain message."""
    try:
        yield
    except UNAVAILABLE as error:
        raise Trouble(
            f"The club's database cannot be used ({one_line(error)}): "
            + (
                "check that the disk has room and that no other program has the file open."
                if connection.vendor == "sqlite"
                else "check that PostgreSQL is running and that PEPAN_DATABASE_URL is right."
            )
        ) from None
    except DatabaseError as error:
        # SQLite reports a damaged file with the base class; its subclasses are other faults.
        if type(error) is DatabaseError and connection.vendor == "sqlite":
            raise _damaged() from None
        raise


def one_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]


def _check_file(path: Path) -> None:
    with explained(), _one_at_a_time():
        has_backups = bool(shelf.shelved())
        if has_backups and not path.exists():
            say("There is no database, so a new club begins. " + _way_back("To go back instead"))
        # SQLite would take a file that has lost all its content for a new database.
        emptied = has_backups and path.exists() and not path.stat().st_size
        if emptied or not is_intact():
            raise _damaged()


def _damaged() -> Trouble:
    path = connection.settings_dict["NAME"]
    return Trouble(f"The club's database {path} is damaged. " + _way_back("To go on"))


def _way_back(lead_in: str) -> str:
    if backup := shelf.latest_good():
        program = "python3 run.py" if IN_CHECKOUT else "pepan-durak"
        return f'{lead_in}, run: {program} restore "{backup}"'
    return f"There is no good backup in {settings.BACKUP_DIR}; restore one from elsewhere."


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            yield
        return
    while not _ask(connection, f"SELECT pg_try_advisory_lock({_MIGRATING})"):
        time.sleep(0.1)
    try:
        yield
    finally:
        connection.close()  # This lets go of the lock, whatever state the connection is in.


def _ask(database: Any, question: str) -> Any:
    with database.cursor() as cursor:
        cursor.execute(question)
        return cursor.fetchone()[0]
