"""Who counts as online, on a clock that the test turns."""

import asyncio
import json
from types import SimpleNamespace

import pytest

from game.runtime import presence as presence_module
from game.runtime import sockets
from game.runtime.presence import Presence, Report
from game.runtime.sockets import ClubSocket, OpenSockets

ANNA, BORIS = 1, 2


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=100.0)
    clock.monotonic = lambda: clock.now
    monkeypatch.setattr(presence_module, "steady", clock.monotonic)
    monkeypatch.setattr(sockets, "time", clock)
    return clock


def test_whoever_closes_their_page_goes_offline_after_a_moment_and_that_is_told(clock):
    presence = Presence()

    def after_two_seconds(*connected):
        clock.now += 2
        return presence.merge(Report(frozenset(connected), {}))

    assert sorted(after_two_seconds(ANNA, BORIS)) == ["presence", "presence:1", "presence:2"]
    assert [after_two_seconds(ANNA) for _ in range(4)] == [[], [], ["presence", "presence:2"], []]
    assert presence.online == {ANNA}
    assert (presence.offline_for(ANNA), presence.offline_for(BORIS)) == (0, 8)


class Client(ClubSocket):
    """A socket with no network behind it."""

    def __init__(self, player_id, answers):
        self.scope = {"sign_in": SimpleNamespace(player_id=player_id)}
        self.answers, self.told = answers, []
        self.accept = self.opened = self.close = self.handle = self._nothing
        self.closed = lambda: None

    async def _nothing(self, *arguments):
        pass

    def push(self, frame):
        self.told.append(json.loads(frame)["type"])
        if self.answers:
            asyncio.ensure_future(self.receive('{"type": "ping"}'))  # noqa: RUF006


def test_a_page_that_no_longer_runs_is_closed_but_not_a_slow_tab_or_a_program(clock, monkeypatch):
    monkeypatch.setattr(sockets, "open_sockets", open_sockets := OpenSockets())
    locked_phone, hidden_tab, program = Client(1, False), Client(2, True), Client(3, False)
    follow = json.dumps({"type": "follow", "topics": [], "since": 0, "release": ""})

    async def wait_in_silence():
        for client in (locked_phone, hidden_tab, program):
            await client.connect()
        for page in (locked_phone, hidden_tab):
            await page.receive(follow)
        for _ in range(10):
            clock.now += 2
            await open_sockets.end_frozen_pages()
            await asyncio.sleep(0)

    asyncio.run(wait_in_silence())
    assert open_sockets.players() == {2, 3}
    assert (locked_phone.told, program.told) == (["wake"], [])
