import os
import re
import signal
import socket
import subprocess
import sys
from datetime import datetime, timedelta
from functools import partial

import psutil
import pytest
from django.db import connection

from club.server.services import private_redis_socket
from harness.client import play_on
from harness.requiring import require
from harness.server import ROOT, ClubServer
from harness.services import Redis, find_redis, free_port, is_listening
from harness.waiting import PATIENCE, wait_until

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs unix sockets and signals")


def refusal(server, *arguments):
    """The one line with which `serve` declines to start."""
    result = server.command("serve", "--host", "127.0.0.1", "--port", str(server.port), *arguments)
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    return line


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def children(server, named):
    found = filter(is_alive, psutil.Process(server.process.pid).children())
    return [child for child in found if re.search(named, " ".join(child.cmdline()))]


def private_redises(server):
    return children(server, "(redis|valkey)-server")


def workers(server):
    return children(server, "start.worker")


def news_arrives(server):
    """From another process to an open page, which only Redis can carry."""
    with server.visitor().socket("/ws/site/") as page:
        page.send(type="follow", topics=["club"], since=2**40)

        def heard():
            server.run("from game.runtime import news; news.changed('club')")
            page.send(type="ping")
            page.next("pong")
            return any("club" in frame.get("topics", ()) for frame in page.frames)

        return wait_until(heard)


@pytest.mark.server
def test_a_busy_port_is_explained(tmp_path):
    server = ClubServer(tmp_path)
    with socket.create_server(("127.0.0.1", server.port)):
        assert f"Port {server.port} is already in use" in refusal(server)


@pytest.mark.server
def test_a_folder_that_cannot_be_written_is_explained(tmp_path):
    (tmp_path / "file").touch()
    server = ClubServer(tmp_path, env={"PEPAN_DATA": str(tmp_path / "file" / "club")})
    assert "cannot be written" in refusal(server)


@pytest.mark.parametrize(
    ("name", "url"),
    [
        ("PEPAN_REDIS_URL", "redis://:hush@127.0.0.1:{port}"),
        ("PEPAN_DATABASE_URL", "postgres://club:hush@127.0.0.1:{port}/club"),
        ("PEPAN_DATABASE_URL", "nonsense:hush"),
    ],
)
@pytest.mark.server
def test_a_service_out_of_reach_is_explained_without_its_password(tmp_path, name, url):
    line = refusal(ClubServer(tmp_path, env={name: url.format(port=free_port())}))
    assert name in line and "hush" not in line


@pytest.mark.server
def test_help_lists_the_commands_and_opens_no_data(tmp_path):
    server = ClubServer(tmp_path)
    assert {"serve", "backup", "restore", "replay"} <= set(server.command("--help").stdout.split())
    assert server.command("replay", "--help").returncode == 0
    assert not server.data.exists()


@pytest.mark.server
def test_without_redis_one_process_serves_and_several_are_refused(tmp_path):
    server = ClubServer(tmp_path, env={"PATH": "", "PYTHONIOENCODING": "ascii"})
    server.starts_forked = False
    assert "--workers" in refusal(server, "--workers", "2")
    with server:
        assert server.visitor().get("/healthz").json()["layer"] == "memory"
        members = [server.member("Anna"), server.member("Bedřich")]
        match = server.start_match(members)
        assert play_on([member.open_match(match) for member in members])["turn"] is None
    assert "in-memory channel layer" in server.output()
    assert "##############" in server.output()  # The QR code, on a console without blocks.
    assert "Traceback" not in server.output()


@pytest.mark.server
def test_a_named_redis_is_used_and_left_running(tmp_path):
    require(find_redis(), "Redis")
    with Redis() as redis:
        with ClubServer(tmp_path, env={"PEPAN_REDIS_URL": redis.url}) as server:
            assert server.visitor().get("/healthz").json()["layer"] == "redis"
            assert not private_redises(server)
            assert news_arrives(server)
        assert is_listening(redis.port)


@posix_only
@pytest.mark.server
def test_a_private_redis_is_restarted_never_piles_up_and_ends_with_the_server(tmp_path):
    with ClubServer(tmp_path / ("a long name with spaces " * 5)) as server:
        assert server.visitor().get("/healthz").json()["layer"] == "redis"
        assert "already running" in refusal(server)
        [first] = private_redises(server)
        first.kill()
        [second] = wait_until(lambda: [p for p in private_redises(server) if p != first])
        assert news_arrives(server)

        server.kill()
        assert is_alive(second)
        server.start()
        wait_until(lambda: not is_alive(second))
        [third] = private_redises(server)

        with (
            server.visitor().socket("/ws/site/"),
            socket.create_connection(("127.0.0.1", server.port)),
        ):
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(PATIENCE) == 0
        assert not is_alive(third)
        assert not private_redis_socket(server.data).parent.exists()
    assert "Traceback" not in server.output()


@posix_only
@pytest.mark.server
def test_the_port_is_kept_and_a_new_address_is_pointed_out(tmp_path):
    with ClubServer(tmp_path) as server:
        [link] = re.findall(r"^  http://127.0.0.1:\d+(/\S+)$", server.output(), re.MULTILINE)
        assert server.visitor().get(link).status_code == 200
        assert "cannot keep the laptop awake" in wait_until(
            lambda: "awake" in server.output() and server.output()
        )
        server.member("Ada", is_staff=True, is_superuser=True)
    again = [*server.program, "serve", "--host", "127.0.0.1", "--address", "hall.test"]
    hangs_up = partial(signal.signal, signal.SIGHUP, signal.SIG_DFL)  # Even under nohup.
    with subprocess.Popen(
        again, env=server.env, stdout=subprocess.PIPE, text=True, preexec_fn=hangs_up
    ) as process:
        try:
            said = "".join(iter(process.stdout.readline, "Press Ctrl-C to stop.\n"))
            answer = server.visitor().http.get("/poster/", headers={"Host": "hall.test"})
        finally:
            process.send_signal(signal.SIGHUP)
    assert process.returncode == 0
    assert f"http://hall.test:{server.port}" in answer.text
    assert f"differs from last time, when it was {server.url}" in said
    assert link not in said


@posix_only
@pytest.mark.server
def test_a_dead_worker_is_replaced_and_none_outlives_the_server(tmp_path):
    with ClubServer(tmp_path, ["--workers", "2"]) as server:
        old = workers(server)
        assert len(old) == 2
        for worker in old:
            worker.kill()
        wait_until(lambda: len(set(workers(server)) - set(old)) == 2)
        assert server.visitor().get("/healthz").is_success
        new = workers(server)
        server.kill()
        wait_until(lambda: not any(map(is_alive, new)))
        assert not is_listening(server.port)
    assert "Traceback" not in server.output()


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.server
def test_a_full_disk_loses_log_lines_quietly(tmp_path):
    (tmp_path / "logs").mkdir()
    (tmp_path / "logs" / "server.log").symlink_to("/dev/full")
    code = (
        "import logging, pathlib, sys; from club.server.logs import log_to_file;"
        "log_to_file(pathlib.Path(sys.argv[1]), 'server'); logging.error('lost'); print('goes on')"
    )
    result = subprocess.run([sys.executable, "-c", code, tmp_path], capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("goes on\n", "")


@posix_only
@pytest.mark.server
def test_workers_and_commands_use_the_laptops_time_zone(tmp_path):
    with ClubServer(tmp_path, ["--workers", "2"], env={"TZ": "Pacific/Kiritimati"}) as server:
        assert 'data-zone="Pacific/Kiritimati"' in server.visitor().get("/tv/").text
        pair = [server.member(name).player_id for name in ("Anna", "Bert")]
        code = "result = record_result(dict(zip(pair, [1, 2]))).ended_at.isoformat()"
        ended_at = datetime.fromisoformat(server.run(code, pair=pair))
        local = f"{ended_at + timedelta(hours=14):%Y-%m-%d %H:%M}"
        assert local in server.command("export", "matches").stdout.replace("T", " ")


def test_a_mac_is_told_to_sync_past_its_drives_cache(db):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL has its own setting")
    assert connection.cursor().execute("PRAGMA fullfsync").fetchone() == (1,)


@pytest.mark.server
def test_a_match_also_plays_under_a_plain_daphne(tmp_path):
    club = ClubServer(tmp_path).copy_empty_club()
    assert club.command("migrate").returncode == 0
    daphne = [sys.executable, "-m", "daphne", "-b", "127.0.0.1", "-p", str(club.port)]
    with subprocess.Popen(
        [*daphne, "club.server.asgi:application"], cwd=ROOT, env=club.env
    ) as club.process:
        try:
            wait_until(club.answers)
            members = [club.member("Anna"), club.member("Bert")]
            match = club.start_match(members)
            assert play_on([member.open_match(match) for member in members])["turn"] is None
        finally:
            club.stop()
