"""The laptop's clock is set while the club plays."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from game.runtime import waits as waits_module
from game.runtime.waits import Waits
from harness.client import play_on
from harness.nights import live_match, open_night, play
from harness.server import ClubServer
from harness.waiting import wait_until

HOUR, DAY = 3600, 24 * 3600


@pytest.mark.server
def test_a_jump_either_way_leaves_the_player_on_turn_a_whole_clock(tmp_path):
    with ClubServer(tmp_path, own_clock=True) as server:
        members = [server.member("Anna"), server.member("Bert")]
        match = server.start_match(members, clock_seconds=90)
        sockets = [member.open_match(match) for member in members]
        sockets[0].until(lambda state: state["clock"]["hold"] is None)
        for ahead in (-HOUR, 3 * DAY, 800 * DAY):
            before = play_on(sockets, moves=1)
            server.clock.set_ahead(ahead)
            after = sockets[0].until(lambda now, then=before: now["revision"] > then["revision"])
            assert after["version"] == before["version"]
            assert 45_000 < after["clock"]["left_ms"] <= 90_000
        assert members[0].get("/account/").status_code == 200  # Still signed in, years on.
    assert "Traceback" not in server.output()


@pytest.mark.server
def test_after_the_clock_was_put_back_stand_ins_come_and_a_no_show_is_checked_out(tmp_path):
    with ClubServer(tmp_path, own_clock=True) as server:
        steward = server.member("Stella", is_staff=True)
        members = [server.member(name) for name in ("Anna", "Bert", "Cyril", "Dora")]
        night = open_night(server, steward, members[2:])
        match = server.start_match(members[:2], clock_seconds=90)
        sockets = [member.open_match(match) for member in members[:2]]
        play_on(sockets, moves=1)
        server.clock.set_ahead(-HOUR)

        def after_a_while(condition):
            server.clock.let_pass(20)
            return condition()

        moves = "result = Move.objects.count()"
        wait_until(lambda: after_a_while(lambda: server.run(moves) > 1))
        assert sockets[0].at_version(2)["history"][-1]["by"] == "stand_in"

        steward.post(f"/organiser/night/{night}/start/", round=1)
        page = lambda: steward.get("/organiser/night/").text  # noqa: E731
        wait_until(lambda: after_a_while(lambda: page().count("Did not come to the table") == 2))
    assert "Traceback" not in server.output()


@pytest.mark.server
def test_a_night_goes_on_when_the_clock_is_corrected_by_days(tmp_path):
    with ClubServer(tmp_path, own_clock=True) as server:
        steward = server.member("Stella", is_staff=True)
        pair = [server.member("Anna"), server.member("Bert")]
        night = open_night(server, steward, pair, full_rotation=False, automatic=False)
        title = lambda: re.search("<title>.*", steward.get(f"/nights/{night}/").text)[0]  # noqa: E731
        steward.post(f"/organiser/night/{night}/start/", round=1)
        play(pair, live_match(server, 2))
        wrongly_dated = title()
        server.clock.set_ahead(3 * DAY)
        wait_until(lambda: title() != wrongly_dated)
        wait_until(lambda: "Start round 2" in steward.get("/organiser/night/").text)
        steward.post(f"/organiser/night/{night}/start/", round=2)
        play(pair, live_match(server, 2))
        wait_until(lambda: "Podium" in steward.get(f"/nights/{night}/").text)
    assert "Traceback" not in server.output()


@pytest.mark.parametrize("stored", [-DAY, HOUR], ids=["corrected forward", "put back"])
def test_housekeepings_waits_begin_afresh_after_a_jump(monkeypatch, stored):
    monkeypatch.setattr(waits_module, "steady", lambda: now)
    waits, now, since = Waits(), 1000, timezone.now() + timedelta(seconds=stored)
    waits.begin_afresh()
    now += 29
    assert not waits.have_passed(30, since)
    now += 1
    assert waits.have_passed(30, since)
