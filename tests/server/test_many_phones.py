"""A full hall on a laptop that can watch only 512 sockets."""

import socket
import ssl
from contextlib import ExitStack

import pytest

from club.server.web.capacity import MOST_SELECTED, Capacity
from harness.client import play_on
from harness.crowd import Hall
from harness.server import ClubServer
from harness.waiting import PATIENCE, wait_until
from tests.support.odd_laptop import (
    failing_select,
    no_garbage_collection,
    windows_select,
    with_quirk,
)

WINDOWS = Capacity(MOST_SELECTED)
AS_BROWSER = {"Accept": "text/html"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    club = ClubServer(tmp_path_factory.mktemp("club"))
    with with_quirk(club, windows_select) as running:
        yield running
    assert "Traceback" not in running.output(), running.output()


def test_200_phones_play_and_past_the_limit_only_newcomers_are_turned_away(server):
    assert WINDOWS.phones == 400  # As the docs say.
    members = server.members([f"Member {number}" for number in range(200)])
    tables = [members[first : first + 4] for first in range(0, 200, 4)]
    matches = [server.start_match(table, clock_seconds=0) for table in tables]
    late_pair = [server.member("Asleep"), server.member("Flat battery")]
    admin = server.member("Ada", is_staff=True, is_superuser=True)
    with Hall(server.port) as hall, ExitStack() as stack:
        seats = []
        for table, match in zip(tables, matches, strict=True):
            for _ in table:
                hall.load_page()
            seats.append([stack.enter_context(member.open_match(match)) for member in table])
        for sockets in seats:
            assert play_on(sockets, moves=4)["version"] == 4

        for _ in range(WINDOWS.phones - 200):
            assert hall.socket("/ws/site/").frame
        assert hall.socket("/ws/site/").close_code == 4429
        assert hall.socket(f"/ws/matches/{matches[0]}/").close_code == 4429
        turned_away = server.visitor().http.get("/", headers=AS_BROWSER)
        assert turned_away.status_code == 503 and "400 phones" in turned_away.text
        assert members[0].http.get("/", headers=AS_BROWSER).status_code == 200
        assert "are turned away" in admin.http.get("/organiser/", headers=AS_BROWSER).text

        # With the last socket gone too, a player takes the place of one who only watches.
        for member in members[: WINDOWS.sockets - WINDOWS.phones]:
            assert hall.socket("/ws/site/", member).frame
        assert hall.socket("/ws/site/", admin).close_code == 4429
        late = server.start_match(late_pair)
        returned = [stack.enter_context(member.open_match(late)) for member in late_pair]
        assert play_on(returned)["turn"] is None
    wait_until(lambda: server.visitor().http.get("/", headers=AS_BROWSER).status_code == 200)


def test_connections_that_say_nothing_give_way(server):
    with ExitStack() as stack:
        for _ in range(600):
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port), PATIENCE))
        assert server.visitor().get("/healthz").is_success


def test_https_on_the_clubs_port_is_closed_at_once(server):
    plain = socket.create_connection(("127.0.0.1", server.port), PATIENCE / 2)
    with plain, pytest.raises((ssl.SSLEOFError, ConnectionResetError)):
        ssl.create_default_context().wrap_socket(plain, server_hostname="localhost")


@pytest.mark.server
def test_a_fault_that_ends_the_server_is_logged(tmp_path):
    with with_quirk(ClubServer(tmp_path), failing_select) as server:
        (tmp_path / "fail").touch()
        assert server.process.wait(PATIENCE) == 1
    assert "ValueError: an invented fault" in (server.data / "logs" / "server.log").read_text()


@pytest.mark.server
def test_closed_sockets_leave_memory_without_a_garbage_collection(tmp_path):
    def in_memory(count):
        return lambda: (tmp_path / "sockets").read_text() == str(count)

    with with_quirk(ClubServer(tmp_path), no_garbage_collection) as club:
        players = [club.member("Anna"), club.member("Boris")]
        match = club.start_match(players, clock_seconds=0)
        with players[0].open_match(match) as first, players[1].open_match(match) as second:
            play_on([first, second], moves=2)
            wait_until(in_memory(2))
        wait_until(in_memory(0))
