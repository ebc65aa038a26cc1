"""What can happen to the database's files, and a process that has them open meanwhile."""

import sqlite3
from contextlib import closing

import pytest
from django.conf import settings
from django.db import OperationalError, connections

from club.members.models import Player
from club.server.start.data_watch import DataWatch

HARMS = {
    "database replaced": lambda data: another_club(data).replace(data / "club.sqlite3"),
    "database deleted": lambda data: (data / "club.sqlite3").unlink(),
    "log deleted": lambda data: (data / "club.sqlite3-wal").unlink(),
}


def another_club(data):
    with closing(sqlite3.connect(other := data.parent / "other.sqlite3")) as database:
        database.execute("CREATE TABLE other (club)")
    return other


def live_through(harm):
    """Do as `serve` does. It needs a process of its own, whose database is a file."""
    Player.objects.create_user("Before")
    watch = DataWatch()
    assert not watch.is_harmed()
    HARMS[harm](settings.DATA_DIR)
    with pytest.raises(OperationalError, match="deleted or replaced"):
        connections.create_connection("default").ensure_connection()  # As a new thread would.
    Player.objects.create_user("After")
    assert watch.is_harmed()
    watch.rescue()
