"""The generator's own checks, against a server that is faked in-process."""

import asyncio
from types import SimpleNamespace

import msgspec
import pytest
from websockets.frames import Frame, Opcode
from websockets.server import ServerProtocol

from benchmarks.bench.ours import OurViewer
from benchmarks.bench.rounds import latency_figures
from benchmarks.bench.scripts import scripts
from benchmarks.bench.tables import ScriptedTable
from benchmarks.bench.web import Connections
from benchmarks.bench.websocket import BrokenRun, WebSocket, client_frame

UPGRADE = b"HTTP/1.1 101 Switching Protocols\r\n\r\n"
SCRIPT = next(scripts("tests"))


def feed(socket, data, at_a_time=50_000):
    for start in range(0, len(data), at_a_time):
        piece = data[start : start + at_a_time]
        socket.get_buffer(-1)[: len(piece)] = piece
        socket.buffer_updated(len(piece))


def text(payload):
    return Frame(Opcode.TEXT, payload).serialize(mask=False)


def show(viewer, version, **keys):
    feed(viewer, text(msgspec.json.encode({"type": "state", "version": version, **keys})))


async def playing_table():
    viewers, sent = [OurViewer(1, seat, None) for seat in (0, 1, 2, 3, None)], []
    table = ScriptedTable(SCRIPT, viewers)
    for viewer in viewers:
        viewer.transport = SimpleNamespace(write=sent.append)
        feed(viewer, UPGRADE)
        show(viewer, 0)
    playing = asyncio.create_task(table.play())
    await asyncio.sleep(0)
    return table, playing, sent


@pytest.mark.parametrize("at_a_time", [1, 7, 50_000])
def test_frames_are_read_however_the_stream_is_cut(at_a_time):
    payloads, received = [b"x" * size for size in (0, 125, 126, 66_000, 3)], []
    socket = WebSocket("/")
    socket.on_text = received.append
    feed(socket, UPGRADE + b"".join(map(text, payloads)), at_a_time)
    assert received == payloads


@pytest.mark.parametrize("size", [0, 5, 125, 126, 300])
def test_a_library_can_read_the_frames_that_it_writes(size):
    server = ServerProtocol(state=1)
    server.receive_data(client_frame(b"x" * size))
    assert [frame.data for frame in server.events_received()] == [b"x" * size]


def test_a_move_counts_only_when_the_last_viewer_has_it():
    async def scenario():
        table, playing, sent = await playing_table()
        for viewer in table.viewers[:-1] * 2:
            show(viewer, 1)
        assert (table.played, len(sent)) == (0, 1)
        show(table.viewers[-1], 1)
        assert (table.played, len(sent)) == (1, 2)
        playing.cancel()

    asyncio.run(scenario())


@pytest.mark.parametrize(
    ("mishap", "message"),
    [
        (lambda viewer: show(viewer, 2), "from move 0 to move 2"),
        (lambda viewer: feed(viewer, text(b'{"type":"refused"}')), "refused"),
        (lambda viewer: viewer.connection_lost(None), "closed the socket"),
    ],
)
def test_a_missed_move_a_refusal_or_a_lost_socket_fails_the_run(mishap, message):
    async def scenario():
        table, playing, _ = await playing_table()
        mishap(table.viewers[-1])
        await playing

    with pytest.raises(BrokenRun, match=message):
        asyncio.run(scenario())


def test_another_ending_than_the_engines_fails_the_run():
    async def scenario():
        table, playing, _ = await playing_table()
        for version in range(1, len(SCRIPT) + 1):
            for viewer in table.viewers:
                show(viewer, version, hand=[], places=[1, 1, 1, 1])
        assert len(await playing) == len(SCRIPT)
        table.check_ending()

    with pytest.raises(BrokenRun, match="another ending"):
        asyncio.run(scenario())


def test_percentiles_are_by_nearest_rank():
    figures = latency_figures([n / 1000 for n in range(200, 0, -1)])
    assert figures == pytest.approx({"moves": 200, "p50_ms": 100, "p99_ms": 198, "worst_ms": 200})


def test_a_request_is_repeated_only_if_its_connection_was_an_old_one():
    answers = [b"first", None, b"second", None, None]

    async def serve(reader, writer):
        while await reader.readuntil(b"\r\n\r\n") and (body := answers.pop(0)):
            writer.write(b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body))
        writer.close()

    async def scenario():
        async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
            connections = Connections(server.sockets[0].getsockname()[1])
            assert (await connections.get("/", {})).body == b"first"
            assert (await connections.get("/", {})).body == b"second"
            with pytest.raises(asyncio.IncompleteReadError):
                await connections.get("/", {})
        assert answers == []

    asyncio.run(scenario())
