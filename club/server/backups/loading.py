"""Fills an empty database from an archive."""

from collections.abc import Callable, Iterator
from typing import Any

from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, models, transaction
from django.db.migrations.executor import MigrationExecutor
from tqdm import tqdm

from club.server.backups.archive import Archive
from club.server.schema import migrate

# JSON holds these just as both databases take them.
_PLAIN = (
    *(models.BooleanField, models.CharField, models.TextField),
    *(models.FloatField, models.IntegerField),
)


def load_backup(archive: Archive) -> None:
    """Build the tables as they were, fill them, and migrate on from there."""
    MigrationExecutor(connection).migrate(archive.schema.last_steps())
    tables = {model._meta.label_lower: model for model in archive.schema.models()}
    if tables.keys() != archive.tables.keys():
        raise ValueError("its tables are not those of its release")
    total = sum(rows for _, rows in archive.tables.values())
    progress = tqdm(total=total, unit=" rows", unit_scale=True, disable=None, leave=False)
    with transaction.atomic(), connection.cursor() as cursor, progress:
        for label, model in tables.items():
            columns, expected = archive.tables[label]
            fields = [model._meta.get_field(column) for column in columns]
            table = connection.ops.quote_name(model._meta.db_table)
            cursor.execute(f"DELETE FROM {table}")  # A migration may have put rows there.
            for batch in _converted(archive.batches(label), fields):
                _insert(cursor, table, fields, batch)
                progress.update(len(batch))
            if model._base_manager.count() != expected:
                raise ValueError(f"rows of {label} are missing")
        connection.check_constraints()
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)
    migrate()


def _insert(cursor: Any, table: str, fields: list[Any], rows: list[list[Any]]) -> None:
    columns = ", ".join(connection.ops.quote_name(field.column) for field in fields)
    if connection.vendor == "postgresql":
        statement = f"COPY {table} ({columns}) FROM STDIN"
        with connection.wrap_database_errors, cursor.copy(statement) as copy:
            for row in rows:
                copy.write_row(row)
    else:
        marks = ", ".join(["%s"] * len(fields))
        cursor.executemany(f"INSERT INTO {table} ({columns}) VALUES ({marks})", rows)


def _converted(batches: Iterator[list[list[Any]]], fields: list[Any]) -> Iterator[list[list[Any]]]:
    converters = [(at, convert) for at, field in enumerate(fields) if (convert := _reader(field))]
    for batch in batches:
        for at, convert in converters:
            for row in batch:
                if row[at] is not None:
                    row[at] = convert(row[at])
        yield batch


def _reader(field: Any) -> Callable[[Any], Any] | None:
    """What turns a value from the archive into one for the database, if anything must."""
    database = connections[DEFAULT_DB_ALIAS]
    while field.is_relation:
        field = field.target_field
    if isinstance(field, _PLAIN):
        return None
    if isinstance(field, models.DateTimeField):  # Every move has one, so Django's way is too slow.
        return _sqlite_time if database.vendor == "sqlite" else None
    return lambda value: field.get_db_prep_save(field.to_python(value), database)


def _sqlite_time(text: str) -> str:
    return text.removesuffix("+00:00").replace("T", " ")
