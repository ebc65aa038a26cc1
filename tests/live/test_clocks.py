"""Clocks on the real server. Time passes when the test lets it."""

import pytest

from harness.client import baseline_choice, play_on
from harness.server import ClubServer


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ClubServer(tmp_path_factory.mktemp("club"), own_clock=True) as running:
        yield running
    assert "Traceback" not in running.output()


def away(state):
    return [player["away"] for player in state["players"]]


def test_the_clock_starts_when_the_last_player_opens_the_match(server, new_table):
    table = new_table(server, opened=False, clock_seconds=20)
    first = table.open(0)
    assert 0 < first.state["clock"].pop("cancel_in_ms") <= 90_000
    assert first.state["clock"] == {"seconds": 20, "left_ms": None, "hold": "waiting"}
    server.clock.let_pass(40)
    table.open(1)
    assert 0 < first.until(lambda state: not state["clock"]["hold"])["clock"]["left_ms"] <= 20_000


def test_a_match_that_somebody_never_opens_is_cancelled(server, new_table):
    table = new_table(server, opened=False)
    first = table.open(0)
    server.clock.let_pass(90)
    assert first.at_version(1)["aborted"] == {"reason": "unopened", "by": None}


def test_one_missed_turn_while_connected_does_not_make_a_player_away(server, new_table):
    table = new_table(server)
    server.clock.let_pass(90)
    state = table.sockets[1].until(lambda state: state["turn"] == 1)
    assert {entry["by"] for entry in state["history"]} == {"stand_in"}
    table.sockets[0].at_version(state["version"])
    assert away(play_on(table.sockets, moves=2)) == [False, False]


def test_one_missed_turn_while_disconnected_does_and_one_tap_undoes_it(server, new_table):
    table = new_table(server)
    table.sockets[0].close()
    table.sockets[1].until(lambda state: not state["players"][0]["connected"])
    server.clock.let_pass(90)
    table.sockets[1].until(lambda state: away(state) == [True, False])
    table.open(0).send(type="back")
    assert table.sockets[1].until(lambda state: not any(away(state)))["status"] == "live"


@pytest.mark.postgresql
def test_an_admin_can_pause_every_clock(server, new_table):
    table = new_table(server)
    pause = "from game.matches.timekeeping import pause_clocks; pause_clocks(paused)"
    server.run(pause, paused=True)
    assert table.sockets[0].until(lambda state: state["clock"]["hold"])["clock"]["left_ms"] is None
    assert new_table(server).sockets[0].state["clock"]["hold"] == "paused"
    server.clock.let_pass(600)
    server.run(pause, paused=False)
    state = table.sockets[0].until(lambda state: not state["clock"]["hold"])
    assert (state["version"], state["clock"]["left_ms"] > 0) == (0, True)


def assert_clock_restarts_with_no_move(table):
    state = table.open(0).until(lambda state: state["version"] or state["clock"]["left_ms"])
    assert state["version"] == 0


@pytest.mark.postgresql
def test_time_while_the_server_was_down_is_charged_to_nobody(server, new_table):
    table = new_table(server)
    server.kill()
    server.clock.let_pass(3600)
    server.start()
    assert_clock_restarts_with_no_move(table)


def test_time_while_the_laptop_slept_is_charged_to_nobody(server, new_table):
    table = new_table(server, clock_seconds=20)
    before = table.sockets[0].state["revision"]
    server.clock.let_pass(24 * 3600)
    table.sockets[0].until(lambda state: state["revision"] > before)
    assert_clock_restarts_with_no_move(table)


def play_alone(socket):
    while socket.until(lambda state: state["legal"] or state["turn"] is None)["legal"]:
        socket.move(baseline_choice(socket.state))
    return socket.state


def test_a_match_that_a_stand_in_finishes_counts(server, new_table):
    table = new_table(server, clock_seconds=0)
    table.sockets[1].close()
    with server.hurrying():
        state = play_alone(table.sockets[0])
    assert (state["status"], away(state)) == ("finished", [False, True])
    assert {entry["seat"] for entry in state["history"] if "by" in entry} == {1}


def test_two_missed_turns_each_pause_the_match_and_then_it_closes(server, new_table):
    table = new_table(server, clock_seconds=20)
    with server.hurrying():
        state = table.sockets[0].until(lambda state: state["clock"]["hold"] == "everyone_away")
    assert len([entry for entry in state["history"] if entry["move"] != "reveal"]) == 4
    server.clock.let_pass(30 * 60)
    assert (
        table.sockets[0].until(lambda state: state["aborted"])["aborted"]["reason"] == "abandoned"
    )


def test_computer_players_move_and_go_on_after_a_restart(server, new_table):
    table = new_table(server, 1, bots=["easy", "normal", "strong"], clock_seconds=0)
    table.sockets[0].move(baseline_choice(table.sockets[0].state))
    with server.hurrying():
        table.sockets[0].until(lambda state: state["turn"] == 0)
    table.sockets[0].move("resign")
    server.kill()
    server.start()
    with server.hurrying():
        state = table.open().until(lambda state: state["status"] == "finished")
    assert {entry["seat"] for entry in state["history"] if entry.get("by") == "bot"} == {1, 2, 3}


def test_a_practice_match_gives_way_to_another(server, new_table):
    table = new_table(server, 1, bots=["easy"])
    server.start_match([table.members[0], server.member("Newcomer")])
    assert table.sockets[0].at_version(1)["aborted"]["reason"] == "gave_way"
