"""The club's files are deleted, moved or replaced under a running server."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from harness.client import play_on
from harness.server import ClubServer
from harness.services import is_listening
from harness.waiting import wait_until
from tests.server.clubs import carries_on, play_an_evening, succeeds, tables_in
from tests.server.harm import HARMS, another_club

pytestmark = pytest.mark.server

SQLITE = {"PEPAN_DATABASE_URL": ""}


def admins_bar_once_it_says(evening, words):
    def bar():
        with suppress(httpx.TransportError):
            return words in (text := evening.admin.get("/personal-bar/").text) and text

    return wait_until(bar)


@pytest.mark.parametrize(
    ("harm", "arguments"),
    [
        (lambda data: shutil.rmtree(data), []),
        (lambda data: data.rename(data.with_name("bin")), ["--workers", "2"]),
    ],
    ids=["folder deleted", "folder moved"],
)
def test_the_club_is_put_back_with_every_acknowledged_move(tmp_path, harm, arguments):
    with ClubServer(tmp_path, arguments, env=SQLITE) as server:
        evening = play_an_evening(server)
        sockets = [member.open_match(evening.live) for member in (evening.admin, evening.other)]
        server.end_backstage()
        harm(server.data)
        with ThreadPoolExecutor(4) as phones:  # Some of the server's threads now open the file.
            for _ in range(8):
                phones.submit(server.visitor().post, "/login/", username="Nobody", password="none")
        with suppress(ConnectionClosed, AssertionError):
            play_on(sockets, moves=3)
        acknowledged = max(socket.state["version"] for socket in sockets)
        admins_bar_once_it_says(evening, "put the club back")
        assert "put the club back" not in evening.other.get("/personal-bar/").text

        server.kill()
        wait_until(lambda: not is_listening(server.port))  # Workers outlive it for a moment.
        server.start()
        assert carries_on(server, evening._replace(version=acknowledged))
        evening.admin.post("/organiser/notices/read/")
        assert "put the club back" not in evening.admin.get("/organiser/").text


@pytest.mark.parametrize("harm", HARMS)
def test_any_harm_to_the_database_is_noticed_and_what_was_stored_is_rescued(tmp_path, harm):
    """The next start treats the rescue as it does in the test above."""
    club = ClubServer(tmp_path, env=SQLITE).copy_empty_club()
    club.run("from tests.server.harm import live_through; live_through(harm)", harm=harm)
    club.end_backstage()
    players = tables_in(club.data / "to-restore.zip")["members.player"]
    assert [each["username"] for each in players] == ["Before", "After"]
    assert not list(club.data.glob("club.sqlite3-*"))
    assert "rescued" in (club.data / "serving.json").read_text()


def test_when_a_file_is_copied_over_the_database_the_club_goes_back_to_its_backup(tmp_path):
    with ClubServer(tmp_path, env=SQLITE) as server:
        evening = play_an_evening(server)
        succeeds(server, "backup")
        server.end_backstage()
        shutil.copyfile(another_club(server.data), server.data / "club.sqlite3")
        admins_bar_once_it_says(evening, "was overwritten")
        assert carries_on(server, evening)


def test_a_rescue_that_cannot_be_restored_gives_way_to_an_earlier_backup(tmp_path):
    with ClubServer(tmp_path, env=SQLITE) as server:
        evening = play_an_evening(server)
    (server.data / "club.sqlite3").unlink()
    (server.data / "to-restore.zip").write_bytes(b"cut short")
    (server.data / "serving.json").write_text('{"notices": ["rescued"]}')
    with server:
        admins_bar_once_it_says(evening, "gone back to its latest backup")
        assert carries_on(server, evening)


def test_checkpoints_are_not_taken_for_another_file(tmp_path):
    stamps = set()

    def has_seen_three_stamps():
        with closing(sqlite3.connect(server.data / "club.sqlite3", timeout=60)) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            stamps.add(database.execute("PRAGMA user_version").fetchone())
        return len(stamps) > 2

    with ClubServer(tmp_path, env=SQLITE) as server:
        wait_until(has_seen_three_stamps)
    assert "starting again" not in server.output()
