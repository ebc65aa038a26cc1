"""One writer at a time, on either database."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

_CLUB_LOCK = 0x5045_5041  # Any number that all processes agree on.


@contextmanager
def exclusive() -> Iterator[None]:
    """A transaction that no other `exclusive` one overlaps, so it may check and then write.

    SQLite's IMMEDIATE transactions are like that already. Moves wait while one is open.
    """
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_CLUB_LOCK])
        yield
