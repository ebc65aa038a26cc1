import json

import pytest
from websockets.exceptions import ConnectionClosed

from game.engine import Record
from harness.client import baseline_choice, play_on

pytestmark = pytest.mark.postgresql


@pytest.mark.parametrize("size", [2, 3, 4])
def test_a_whole_match_ends_with_a_record_that_replays(server, new_table, size):
    table = new_table(server, size)
    address = f"/matches/{table.match_id}/record.json"
    assert table.members[0].get(address).status_code == 404
    last = play_on(table.sockets)
    record = Record.from_json(server.visitor().get(address).json())
    assert list(record.final_position().places) == last["places"]
    assert (last["status"], last["places"][last["durak"]]) == ("finished", size)


def test_a_move_is_in_the_database_when_anyone_hears_of_it(server, new_table):
    table = new_table(server)
    assert table.sockets[0].move("reveal")["version"] == 1
    assert table.stored_moves() == ["reveal"]


def test_a_double_tap_from_two_tabs_plays_once(server, new_table):
    table = new_table(server)
    tabs = [table.sockets[0], table.open(0)]
    for tab in tabs * 2:
        tab.send(type="move", move=baseline_choice(tab.state), version=0)
    for tab in tabs:
        tab.send(type="ping")
        tab.next("pong")
    codes = [frame["code"] for tab in tabs for frame in tab.frames if frame["type"] == "refused"]
    assert codes == ["stale"] * 3
    assert len(table.stored_moves()) == 1


def test_a_new_socket_returns_to_the_same_seat_and_position(server, new_table):
    table = new_table(server, 3)
    play_on(table.sockets, moves=4)
    before = table.sockets[1].state
    table.sockets[1].close()
    again = table.open(1).state
    for key in ("seat", "version", "hand", "legal", "pile", "history"):
        assert again[key] == before[key]


def test_the_version_is_checked_before_the_rules(server, new_table):
    off_turn = new_table(server).sockets[1]
    for version, code in ((7, "stale"), (-1, "stale"), (0, "not_your_turn")):
        off_turn.send(type="move", move="take", version=version)
        assert off_turn.next("refused")["code"] == code


def test_resigning_works_off_turn_and_at_any_version(server, new_table):
    table = new_table(server, 3)
    assert table.sockets[2].move("resign 0")["code"] == "bad_move"
    table.sockets[2].send(type="move", move="resign", version=99)
    state = table.sockets[0].at_version(1)
    assert (state["places"], state["turn"]) == ([None, None, 3], 0)
    assert table.stored_moves() == ["resign 2"]


@pytest.mark.parametrize(("seats", "kind"), [([0], "friendly"), ([1, 0], "rated")])
def test_resigning_at_once_is_rated_only_if_both_have_opened(server, new_table, seats, kind):
    table = new_table(server, opened=False)
    *_, last = (table.open(seat) for seat in seats)
    assert last.move("resign")["places"] == [2, 1]
    assert server.run("result = Match.objects.get(pk=pk).kind", pk=table.match_id) == kind


def test_a_player_is_free_as_soon_as_they_are_out(server, new_table):
    table = new_table(server, 3)
    with pytest.raises(RuntimeError, match="Refused: You are still in a match"):
        server.start_match([table.members[2], "easy"])
    table.sockets[2].move("resign")
    assert server.start_match([table.members[2], "easy"]) > table.match_id


def test_a_spectator_sees_no_hand_and_can_do_nothing(server, new_table):
    table = new_table(server)
    spectator = table.open()
    assert [spectator.state[key] for key in ("seat", "hand", "legal")] == [None, [], []]
    for frame in (
        {"type": "move", "move": "reveal", "version": 0, "seat": 0},
        {"type": "move", "move": "resign"},
        {"type": "explain", "move": "lead H7", "seat": 0},
        {"type": "phrase", "phrase": "hello"},
        {"type": "back"},
    ):
        spectator.send(**frame)
        assert spectator.next("refused")["code"] == "spectator"
    assert table.sockets[0].until(lambda state: state["watching"] == 1)["version"] == 0


def test_explain_gives_the_reason_without_playing(server, new_table):
    table = new_table(server)
    table.sockets[0].move("lead LA")
    table.sockets[1].send(type="explain", move="beat L9")
    answer = table.sockets[1].next("explanation")
    assert answer["message"] == "The 9 of leaves does not beat the Ace of leaves."
    table.sockets[1].send(type="explain", move="take")
    assert table.sockets[1].next("explanation")["code"] is None
    assert table.stored_moves() == ["lead LA"]


def test_phrases_reach_the_table_but_not_too_often(server, new_table):
    speaker, listener = new_table(server).sockets
    speaker.send(type="phrase", phrase="free text")
    assert speaker.next("refused")["code"] == "bad_frame"
    speaker.send(type="phrase", phrase="hello")
    speaker.send(type="phrase", phrase="oops")
    assert listener.next("phrase") == {"type": "phrase", "seat": 0, "phrase": "hello"}
    assert speaker.next("refused")["code"] == "too_fast"


def test_a_ping_from_behind_is_answered_with_the_state(server, new_table):
    socket = new_table(server).sockets[0]
    socket.move("reveal")
    socket.send(type="ping", version=1, revision=socket.state["revision"])
    assert socket.next("pong")["version"] == 1
    socket.send(type="ping", version=0)
    assert socket.next("state")["version"] == 1


def test_an_abort_takes_a_number_and_says_who_did_it(server, new_table):
    table = new_table(server)
    admin = server.member("Olga")
    server.run("abort_match(match, 'admin', by=by)", match=table.match_id, by=admin.player_id)
    state = table.sockets[0].at_version(1)
    assert (state["status"], state["turn"], state["legal"]) == ("aborted", None, [])
    assert state["aborted"] == {"reason": "admin", "by": "Olga"}
    assert table.sockets[0].move("reveal")["code"] == "match_over"
    assert admin.get(f"/matches/{table.match_id}/record.json").json()["moves"] == []


def test_a_finished_match_that_is_still_open_shows_newcomers_the_present_names(server, new_table):
    table = new_table(server)
    table.sockets[0].move("resign")
    rename = "player = Player.objects.get(pk=pk); player.username = 'Renamed'; player.save()"
    server.run(rename, pk=table.members[0].player_id)
    assert table.open().state["players"][0]["name"] == "Renamed"


def test_a_room_that_missed_a_move_loses_the_race_and_catches_up(server, new_table):
    table = new_table(server)
    server.run(
        """
        from django.utils import timezone
        Move.objects.create(match_id=match, number=1, text="reveal", by="person", at=timezone.now())
        """,
        match=table.match_id,
    )
    table.sockets[0].send(type="move", move="lead LA", version=0)
    assert table.sockets[0].next("refused")["code"] == "stale"
    assert table.sockets[1].at_version(1)["trumps"][0] == "B7"
    assert table.stored_moves() == ["reveal"]


def test_the_site_socket_names_the_topics_that_changed(server, new_table):
    with server.visitor().socket("/ws/site/") as site:
        table = new_table(server)
        topic = f"match:{table.match_id}"
        site.raw.send(json.dumps({"type": "follow", "topics": [topic], "since": 2**40}))
        site.send(type="ping")
        site.next("pong")
        site.next("pong")
        table.sockets[0].move("resign")
        assert site.next("changed")["topics"] == [topic]


def test_a_match_that_does_not_exist_closes_the_socket(server):
    with pytest.raises(ConnectionClosed) as closed:
        server.visitor().open_match(999_999)
    assert closed.value.rcvd.code == 4404
