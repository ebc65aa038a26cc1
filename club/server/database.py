"""Makes sure that the database is sound and up to date before anything uses it."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from filelock import FileLock

from club.installation import PROGRAM
from club.members.models import Player
from club.server import sqlite_files
from club.server.backups import stored
from club.server.backups.saving import save_backup
from club.server.data_folder import lock_data_folder
from club.server.language import gettext as _
from club.server.logs import UNAVAILABLE
from club.server.schema import Schema, migrate
from club.server.start.console import say
from club.server.trouble import Trouble, Undecided

# PostgreSQL's advisory locks: any numbers that all machines agree on.
_MIGRATING, _IN_SERVICE = 0x5045_5042, 0x5045_5043


class Damaged(Undecided):
    def __init__(self) -> None:
        finding = _("The club's database %(file)s is damaged.")
        super().__init__(
            finding % {"file": connection.settings_dict["NAME"]}, _way_back("To go on")
        )


def made_by_newer() -> str:
    return _("The club's database was made by a newer Pepan Durak: start that, or update this one.")


def prepare(holds_data_folder: bool = False) -> None:
    """Make or upgrade the tables. Any number of processes may do so at once."""
    with explaining_errors(), _one_at_a_time():
        schema = Schema.of_database()
        if schema.is_newer:
            advice = _way_back("Or go back to the latest backup that it can read")
            raise Undecided(made_by_newer(), advice)
        _hide_from_other_users()
        if not schema.steps:
            stored.keep_last_of_lost_club()
        if not schema.is_current:
            _require_no_server(holds_data_folder)
            if has_players():
                save_backup(stored.new_path("before-upgrade"))
                stored.thin_out()
            elif connection.vendor == "sqlite" and ("site", "0001_initial") not in schema.steps:
                # Version 1.0.0, killed before that last step, left tables that cannot be migrated.
                with connection.constraint_checks_disabled(), transaction.atomic():
                    drop_tables()
            migrate()


def _hide_from_other_users() -> None:
    """Make the SQLite file private, as the backups are. The folder may not be one that we made."""
    if connection.vendor == "sqlite":
        path = Path(connection.settings_dict["NAME"])
        for file in (path, *sqlite_files.side_files(path)):
            with suppress(OSError):
                file.chmod(0o600)


def _require_no_server(holds_data_folder: bool) -> None:
    """Refuse to change the tables under a server, which would go on with the old code."""
    refusal = (
        "The club's database needs an upgrade, but an older server or a restore is using it: "
        "stop the server, on every machine, and try again."
    )
    if connection.vendor == "postgresql":
        if not claim_from_all_servers():
            raise Trouble(refusal)
        _ask(connection, f"SELECT pg_advisory_unlock({_IN_SERVICE})")
    elif has_players() and not holds_data_folder:
        with lock_data_folder(settings.DATA_DIR, refusal):
            pass


def has_players() -> bool:
    """Whether the database, of whatever release, has a player. Without one it holds nothing."""
    table = Player._meta.db_table
    return table in connection.introspection.table_names() and Player.objects.exists()


@contextmanager
def held_for_serving() -> Iterator[None]:
    """Prepare the database, and hold it against `restore`, while a server runs."""
    prepare(holds_data_folder=True)
    if connection.vendor == "sqlite":
        yield
        return
    with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as holder:
        with explaining_errors():
            if not _ask(holder, f"SELECT pg_try_advisory_lock_shared({_IN_SERVICE})"):
                raise Trouble("The club is being restored from a backup: start when that is done.")
        yield


def close_in_one_file() -> None:
    """Close the database so that SQLite's one file holds all of it, for whoever copies it."""
    if connection.vendor == "sqlite":
        sqlite_files.empty_log(Path(connection.settings_dict["NAME"]))
    connection.close()


def claim_from_all_servers() -> bool:
    """Keep all machines from serving this PostgreSQL database. False if one does already."""
    return bool(_ask(connection, f"SELECT pg_try_advisory_lock({_IN_SERVICE})"))


def is_intact() -> bool:
    """Read every page of the SQLite file, and say whether it is sound."""
    # Django would leave a file with a damaged header open, and Windows could not replace it.
    plain = sqlite3.connect(connection.settings_dict["NAME"])
    with closing(plain), connection.wrap_database_errors:
        return bool(plain.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok")


@contextmanager
def explaining_errors() -> Iterator[None]:
    """Turn a database that is out of reach, locked, full or damaged into a plain message."""
    try:
        yield
    except UNAVAILABLE as error:
        message = (
            _(
                "The club's database cannot be used (%(cause)s): "
                "check that the disk has room and that no other program has the file open."
            )
            if connection.vendor == "sqlite"
            else "The club's database cannot be used (%(cause)s): "
            "check that PostgreSQL is running and that PEPAN_DATABASE_URL is right."
        )
        raise Trouble(message % {"cause": one_line(error)}) from None
    except DatabaseError as error:
        # SQLite reports a damaged file with the base class; its subclasses are other faults.
        if type(error) is DatabaseError and connection.vendor == "sqlite":
            raise Damaged() from None
        raise


def one_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]


def check_file() -> None:
    """Raise Damaged if the SQLite file cannot be served."""
    if connection.vendor != "sqlite":
        return
    path = Path(connection.settings_dict["NAME"])
    with explaining_errors(), _one_at_a_time():
        has_backups = bool(stored.backups())
        if has_backups and not path.exists():
            say(_("There is no database, so a new club begins. Its first page offers the backups."))
        # SQLite would take a file that has lost all its content for a new database.
        emptied = has_backups and path.exists() and not path.stat().st_size
        if emptied or not is_intact():
            raise Damaged()


def drop_tables() -> None:
    ours = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            if table.startswith(ours):
                cascade = " CASCADE" * (connection.vendor == "postgresql")
                cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)}{cascade}")


def _way_back(lead_in: str) -> str:
    if backup := stored.latest_good():
        return f'{lead_in}, run: {PROGRAM} restore "{backup}"'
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
