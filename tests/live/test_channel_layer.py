import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from harness.client import baseline_choice, play_on
from harness.requiring import require
from harness.server import ClubServer
from harness.services import Redis, find_redis
from harness.waiting import wait_until

pytestmark = [pytest.mark.server, pytest.mark.postgresql]


@pytest.fixture(scope="module")
def redis():
    require(find_redis(), "Redis")
    with Redis() as running:
        yield running


@pytest.fixture(scope="module")
def two_workers(tmp_path_factory, redis):
    folder = tmp_path_factory.mktemp("workers")
    with ClubServer(folder, ["--workers", "2"], {"PEPAN_REDIS_URL": redis.url}) as running:
        yield running
    assert "Traceback" not in running.output(), running.output()


def process_behind(server, socket):
    port = socket.raw.socket.getsockname()[1]
    for worker in psutil.Process(server.process.pid).children():
        if any(link.raddr and link.raddr.port == port for link in worker.net_connections("tcp")):
            return worker
    raise LookupError("No worker holds this socket.")


def connect_past(server, worker, connect):
    """A socket to the other worker: this one is held still while the connection is taken."""
    worker.suspend()
    try:
        socket = connect()
    finally:
        worker.resume()
    assert process_behind(server, socket) != worker
    return socket


def split_table(server, new_table, **options):
    table = new_table(server, opened=False, **options)
    first = table.open(0)
    first.until(lambda state: state["players"][0]["opened"])
    second = connect_past(server, process_behind(server, first), lambda: table.open(1))
    table.sockets = [first, second]
    for socket in table.sockets:
        # Who is connected is not in the database: it can come only through Redis.
        socket.until(lambda state: all(player["connected"] for player in state["players"]))
    return table


def follow(member, topic):
    site = member.socket("/ws/site/")
    site.next("pong")
    site.send(type="follow", topics=[topic], since=2**40)
    site.send(type="ping")
    site.next("pong")
    return site


def test_a_table_split_across_two_processes_plays_through_redis(two_workers, new_table):
    table = split_table(two_workers, new_table)
    first, second = table.sockets
    first.send(type="phrase", phrase="good_luck")
    assert second.next("phrase")["phrase"] == "good_luck"
    last = play_on(table.sockets)
    assert (last["status"], len(table.stored_moves())) == ("finished", last["version"])


def test_the_same_move_sent_to_both_processes_is_played_once(two_workers, new_table):
    table = split_table(two_workers, new_table)
    first = table.sockets[0]
    tab = connect_past(two_workers, process_behind(two_workers, first), lambda: table.open(0))
    for socket in (first, tab):
        socket.send(type="move", move=baseline_choice(first.state), version=0)
    for socket in (first, tab):
        socket.send(type="ping")
        socket.next("pong")
    assert [f["code"] for f in first.frames + tab.frames if f["type"] == "refused"] == ["stale"]
    assert len(table.stored_moves()) == 1


def test_results_and_suspensions_reach_the_other_process(two_workers, new_table):
    table = split_table(two_workers, new_table)
    worker = process_behind(two_workers, table.sockets[0])
    with connect_past(two_workers, worker, lambda: follow(table.members[1], "results")) as site:
        table.sockets[0].move("resign")
        assert site.next("changed")["topics"] == ["results"]
    two_workers.run(
        "player = Player.objects.get(pk=pk); player.is_active = False; player.save()",
        pk=table.members[0].player_id,
    )
    with pytest.raises(ConnectionClosed) as closed:
        table.sockets[0].next("nothing")
    assert closed.value.rcvd.code == 4401


def test_without_redis_play_goes_on_and_pages_catch_up_after(two_workers, redis, new_table):
    table = split_table(two_workers, new_table)
    worker = process_behind(two_workers, table.sockets[0])
    with connect_past(two_workers, worker, lambda: follow(table.members[1], "results")) as site:
        redis.kill()
        assert play_on(table.sockets, moves=2)["version"] == 2
        assert table.sockets[0].move("resign")["status"] == "finished"
        table.sockets[1].at_version(3)
        redis.start()
        assert site.next("changed")["topics"] == ["results"]


def test_after_a_long_outage_the_processes_hear_each_other_again(two_workers, redis, new_table):
    first, second = split_table(two_workers, new_table).sockets
    redis.kill()
    wait_until(lambda: "Redis is not answering" in two_workers.output())
    redis.start()
    first.close()
    second.until(lambda state: not state["players"][0]["connected"])


def test_the_players_of_a_killed_worker_carry_on(two_workers, new_table):
    table = split_table(two_workers, new_table)
    play_on(table.sockets, moves=3)
    doomed = process_behind(two_workers, table.sockets[1])
    doomed.kill()
    wait_until(lambda: not doomed.is_running())
    assert play_on([table.sockets[0], table.open(1)])["status"] == "finished"
