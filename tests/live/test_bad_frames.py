import json
import socket as sockets
from contextlib import ExitStack

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed

from game.engine import IllegalMove, parse_move
from game.runtime.incoming import MAX_FRAME_BYTES, Refused, parse_frame
from game.runtime.sockets import SOCKETS_PER_ADDRESS, SOCKETS_PER_PLAYER, ClubSocket, OpenSockets
from harness.client import baseline_choice, play_on

MALFORMED = [
    "",
    "take",
    "null",
    "[]",
    "{}",
    b"\x00\xff",
    '{"type": ["move"]}',
    '{"type": "shuffle"}',
    '{"type": "move"}',
    '{"type": "move", "move": 7, "version": 0}',
    '{"type": "move", "move": "reveal"}',
    '{"type": "move", "move": "reveal", "version": "0"}',
    '{"type": "move", "move": "reveal", "version": false}',
    '{"type": "move", "move": "reveal", "version": 0.0}',
    '{"type": "move", "move": "reveal", "version": NaN}',
    '{"type": "move", "move": "reveal", "version": 1e999}',
    '{"type": "move", "move": "reveal", "version": ' + "9" * 4000 + "}",
    '{"type": "move", "move": "\\ud800", "version": 0}',
    '{"type": "phrase", "phrase": {}}',
    '{"type": "explain"}',
    "[" * 2000 + "]" * 2000,
]


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.next("nothing")
    return closed.value.rcvd and closed.value.rcvd.code


def test_a_malformed_frame_is_refused_and_changes_nothing(server, new_table):
    table = new_table(server)
    with table.members[0].socket("/ws/site/") as site:
        for socket in (table.sockets[0], site):
            for frame in MALFORMED:
                socket.raw.send(frame)
                assert socket.next("refused")["code"] == "bad_frame", frame
    assert table.stored_moves() == []
    assert play_on(table.sockets)["status"] == "finished"


@given(st.text() | st.dictionaries(st.sampled_from(["type", "x"]), st.text()).map(json.dumps))
def test_any_text_is_a_frame_or_a_refusal(text):
    try:
        assert isinstance(parse_frame(text)["type"], str)
    except Refused as refusal:
        assert refusal.code == "bad_frame"


WORDS = st.sampled_from(
    ["beat", "LEAD", "take", "resign", "declare", "b", "h7", "A10", "1", "²", "-1"]
)


@given(st.lists(WORDS | st.text(max_size=3), max_size=4).map(" ".join))
def test_any_text_is_a_move_or_a_refusal(text):
    try:
        move = parse_move(text)
    except IllegalMove as refusal:
        assert refusal.code == "bad_move"
    else:
        assert parse_move(str(move)) == move


def test_a_frame_past_the_size_limit_closes_the_socket(server, new_table):
    table = new_table(server)
    table.sockets[0].send(type="move", move="reveal", version=0, padding="x" * MAX_FRAME_BYTES)
    assert close_code(table.sockets[0]) == 1009
    assert table.stored_moves() == []


def test_a_flood_is_refused_and_then_cut_off(server, new_table):
    table = new_table(server)
    spectator = table.open()
    with pytest.raises(ConnectionClosed):
        for _ in range(5000):
            spectator.send(type="ping")
        spectator.next("nothing")
    assert close_code(spectator) == 4429
    assert "too_fast" in {frame.get("code") for frame in spectator.frames}
    assert play_on(table.sockets)["status"] == "finished"


def test_one_player_may_have_only_so_many_sockets(server):
    member = server.member("Many tabs")
    with ExitStack() as tabs:
        for _ in range(SOCKETS_PER_PLAYER):
            tabs.enter_context(member.socket("/ws/site/")).next("pong")
        assert close_code(member.socket("/ws/site/")) == 4429


def test_one_address_may_have_only_so_many_sockets():
    def socket_from(address):
        socket = ClubSocket()
        socket.address = address
        return socket

    counted = OpenSockets()
    phones = [socket_from("192.168.1.5") for _ in range(SOCKETS_PER_ADDRESS + 1)]
    assert [counted.admit(phone) for phone in phones].count(False) == 1
    assert counted.admit(socket_from("192.168.1.6"))
    counted.remove(phones[0])
    assert counted.admit(phones[-1])


def test_a_client_that_stops_reading_is_dropped_and_the_table_plays_on(server, new_table):
    table = new_table(server)
    with sockets.socket() as deaf:
        deaf.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 1024)
        deaf.connect(("127.0.0.1", server.port))
        deaf.sendall(
            f"GET /ws/matches/{table.match_id}/ HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )
        table.sockets[0].until(lambda state: state["watching"] == 1)
        # Both beat while they have plenty of cards and take when they run low, so the match
        # lasts until the turn limit and sends more than a megabyte.
        for version in range(300):
            mover = table.sockets[version % 2]
            state = mover.at_version(version)
            move = baseline_choice(state)
            mover.move(
                "take" if state["pile"] and (move == "reveal" or len(state["hand"]) < 6) else move
            )
        assert mover.state["status"] == "finished"
        mover.until(lambda state: state["watching"] == 0)
