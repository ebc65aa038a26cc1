"""The data folder's files: held open by a scanner, shared by writers, or in the wrong place."""

import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from club.server import atomic_files, sqlite_files, store_python
from club.server.data_folder import explaining_write_errors, stored_secret_key
from club.server.services import layer_settings
from club.server.state import ServerState
from club.server.trouble import Trouble


def refuse(monkeypatch, method, times):
    """Make a method of Path fail so many times, as it does on Windows while a file is open."""
    real, refusals = getattr(Path, method), iter(range(times))

    def refusing(path, *arguments, **options):
        if next(refusals, None) is not None:
            raise PermissionError(13, "Access is denied", path, None, *arguments[:1] or [None])
        return real(path, *arguments, **options)

    monkeypatch.setattr(Path, method, refusing)


@pytest.mark.parametrize("method", ["replace", "read_bytes", "unlink"])
def test_a_file_that_is_held_for_a_moment_is_waited_for(own_folder, monkeypatch, method):
    ServerState.update(port=8123)
    key = stored_secret_key(own_folder)
    for use in (
        lambda: ServerState.update(picked="hall"),
        lambda: stored_secret_key(own_folder),
        lambda: atomic_files.remove(own_folder / "secret-key.lock"),
    ):
        with monkeypatch.context() as patch:
            refuse(patch, method, times=1)
            use()
    assert ServerState.load() == ServerState(port=8123, picked="hall")
    assert stored_secret_key(own_folder) == key


@pytest.mark.parametrize(("method", "said"), [("replace", "has it open"), ("read_bytes", "denied")])
def test_a_file_that_stays_held_is_named_and_keeps_its_content(
    own_folder, monkeypatch, method, said
):
    ServerState.update(port=8123)
    with monkeypatch.context() as patch:
        patch.setattr(atomic_files, "PATIENCE", 0)
        refuse(patch, method, times=1)
        with pytest.raises(Trouble, match=said), explaining_write_errors(own_folder):
            ServerState.update(picked="hall")
    assert ServerState.load() == ServerState(port=8123)
    assert [each.name for each in own_folder.iterdir()] == ["serving.json"]


@pytest.fixture
def database(tmp_path):
    path = tmp_path / "club.sqlite3"
    with closing(sqlite_files.Connection(path, isolation_level=None)) as opened:
        opened.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF; CREATE TABLE t (x)")
        yield opened, path


def test_the_log_stays_short_and_no_checkpoint_lets_a_writer_in(database):
    (writer, path), got_in = database, []

    def try_to_write(statement):
        if "checkpoint" in statement:
            with closing(sqlite3.connect(path, timeout=0)) as other:
                try:
                    got_in.append(bool(other.execute("BEGIN IMMEDIATE")))
                except sqlite3.OperationalError:
                    got_in.append(False)

    assert writer.execute("PRAGMA wal_autocheckpoint").fetchone() == (0,)
    writer.set_trace_callback(try_to_write)
    for _ in range(12):
        writer.execute("BEGIN")
        writer.execute("INSERT INTO t VALUES (zeroblob(?))", [sqlite_files.LONGEST_LOG // 4])
        writer.commit()
    assert got_in == [False] * 3
    assert sqlite_files.side_files(path)[0].stat().st_size < 1.5 * sqlite_files.LONGEST_LOG


def test_no_checkpoint_begins_while_another_connection_writes(database):
    ours, path = database
    before = path.read_bytes()
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        ours.checkpoint()
        assert path.read_bytes() == before
    ours.checkpoint()
    assert path.read_bytes() != before


def test_clubs_that_share_a_redis_do_not_hear_each_other(tmp_path):
    names = ("pepan", "other", tmp_path / "club.sqlite3", tmp_path / "b" / ".." / "club.sqlite3")
    prefixes = [layer_settings("redis://x", {"NAME": each})["CONFIG"]["prefix"] for each in names]
    assert len(set(prefixes)) == 3 and prefixes[2] == prefixes[3]


class Windows:
    """A user's folders, as they are on Windows."""

    def __init__(self, home):
        self.usual = home / "AppData" / "Local" / "pepan-durak"
        self.safe = home / "pepan-durak-data"

    def private(self, python="3.12"):
        package = f"PythonSoftwareFoundation.Python.{python}_qbz5n2kfra8p0"
        return self.usual.parent / "Packages" / package / "LocalCache" / "Local" / "pepan-durak"

    def choose(self):
        return store_python.folder_in_place_of(self.usual)


@pytest.fixture
def windows(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    return Windows(tmp_path)


def make_club(folder, key, members=1, written_at=0):
    folder.mkdir(parents=True)
    (folder / "secret-key").write_text(key)
    with closing(sqlite3.connect(folder / "club.sqlite3", isolation_level=None)) as club:
        club.executescript("PRAGMA synchronous=OFF; CREATE TABLE members_player (id)")
        club.executemany("INSERT INTO members_player VALUES (?)", [[1]] * members)
    os.utime(folder / "club.sqlite3", (0, written_at))


def key_in(folder):
    return (folder / "secret-key").read_text()


def test_only_the_stores_python_begins_a_club_elsewhere(windows, monkeypatch):
    assert windows.choose() == windows.usual
    store = r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.12_3.12.2800.0_x64"
    monkeypatch.setattr(sys, "base_prefix", store)
    assert windows.choose() == windows.safe
    make_club(windows.usual, "made by another Python")
    assert windows.choose() == windows.usual


@pytest.mark.parametrize("usual", ["missing", "the same club", "without members"])
def test_a_club_in_the_stores_folder_is_moved_to_where_every_python_finds_it(windows, usual):
    make_club(windows.private(), "ours")
    if usual == "the same club":
        windows.usual.symlink_to(windows.private())
    elif usual == "without members":
        make_club(windows.usual, "begun by mistake", members=0, written_at=99)
    assert windows.choose() == windows.choose() == windows.safe
    assert key_in(windows.safe) == "ours" and not windows.private().exists()


def test_of_several_clubs_the_one_in_use_goes_on_and_the_others_are_saved(windows, monkeypatch):
    make_club(windows.private("3.11"), "old", written_at=1)
    make_club(windows.private("3.12"), "older")
    make_club(windows.usual, "in use", written_at=2)
    assert windows.choose() == windows.choose() == windows.usual
    assert {key_in(each) for each in Path.home().glob("pepan-durak-data-*")} == {"old", "older"}
    monkeypatch.setattr(sys, "platform", "win32")
    assert "pepan-durak-data-3" in store_python.other_clubs()[1]


def test_a_club_that_cannot_be_moved_now_is_used_where_it_is(windows, monkeypatch):
    make_club(windows.private(), "ours")
    refuse(monkeypatch, "rename", times=1)
    assert store_python.is_at_risk(windows.choose())
    assert key_in(moved := windows.choose()) == "ours" and not store_python.is_at_risk(moved)
