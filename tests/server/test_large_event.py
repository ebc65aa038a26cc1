import json
import shutil
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from harness.client import Member, play_on
from harness.requiring import require
from harness.server import ROOT, ClubServer
from harness.services import (
    Redis,
    find_nginx,
    find_redis,
    free_port,
    is_listening,
    new_database,
)
from harness.waiting import PATIENCE, wait_until

pytestmark = pytest.mark.server


def at(server, member):
    return Member(server.url, session=member.http.cookies["sessionid"])


def test_two_servers_are_one_club_and_a_table_outlives_one_of_them(tmp_path, postgres):
    require(find_redis(), "Redis")
    with ExitStack() as stack:
        shared = {
            "PEPAN_DATABASE_URL": new_database(postgres),
            "PEPAN_REDIS_URL": stack.enter_context(Redis()).url,
            "PEPAN_SECRET_KEY": "shared by both",
        }
        east, west = (ClubServer(tmp_path / name, env=shared) for name in ("east", "west"))
        with ThreadPoolExecutor() as together:  # Both find the database empty.
            list(together.map(stack.enter_context, (east, west)))
        anna, bert = west.member("Anna"), west.member("Bert")
        match = west.start_match([anna, bert], rated=True)
        on_east, on_west = at(east, anna).open_match(match), bert.open_match(match)
        before = play_on([on_east, on_west], moves=4)

        east.kill()
        moved = anna.open_match(match)
        assert moved.state["version"] == before["version"]
        last = play_on([moved, on_west])

        assert last["turn"] is None
        assert len(anna.get(f"/matches/{match}/record.json").json()["moves"]) == last["version"]
        count = "from club.standings.models import Standing; result = Standing.objects.count()"
        assert west.run(count) == 2
    assert "Traceback" not in east.output() + west.output()


@contextmanager
def nginx_before(server, folder):
    """The configuration from the docs, with only its ports and certificate changed."""
    nginx, port = require(find_nginx(), "nginx"), free_port()
    subprocess.run(
        [
            *(require(shutil.which("openssl"), "openssl"), "req", "-x509", "-nodes", "-days", "2"),
            *("-newkey", "rsa:2048", "-keyout", "privkey.pem", "-out", "fullchain.pem"),
            *("-subj", "/CN=club", "-addext", "subjectAltName=IP:127.0.0.1"),
        ],
        cwd=folder,
        capture_output=True,
        check=True,
    )
    site = (
        (ROOT / "docs" / "deploy" / "nginx.conf")
        .read_text()
        .replace("127.0.0.1:8000", f"127.0.0.1:{server.port}")
        .replace("listen 443", f"listen 127.0.0.1:{port}")
        .replace("/etc/ssl/club", str(folder))
    )
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}\n"
        f"http {{ access_log off; {scratch}\n{site} }}"
    )
    with subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            wait_until(lambda: is_listening(port) or process.poll() is not None)
            yield f"https://127.0.0.1:{port}"
        finally:
            process.terminate()


def test_forms_and_sockets_work_behind_nginx_with_tls(tmp_path):
    with (
        ClubServer(tmp_path, ["--proxy", "127.0.0.1"]) as server,
        nginx_before(server, tmp_path) as url,
    ):
        anna = Member(url)
        anna.http.headers["Origin"] = "https://other.example"
        assert anna.post("/join/", username="Anna", password="acorn ace").status_code == 403
        anna.http.headers["Origin"] = url
        joined = anna.post("/join/", username="Anna", password="acorn ace")
        assert joined.status_code == 302
        assert all("Secure" in cookie for cookie in joined.headers.get_list("Set-Cookie"))
        match_path = anna.post("/practice/").headers["Location"]
        match_path = anna.http.get(match_path, follow_redirects=True).url.path

        def open_socket(origin):
            return connect(
                f"{url.replace('https', 'wss')}/ws{match_path}",
                ssl=ssl.create_default_context(cafile=tmp_path / "fullchain.pem"),
                origin=origin,
                additional_headers={"Cookie": f"sessionid={anna.http.cookies['sessionid']}"},
                proxy=None,
            )

        with open_socket(url) as socket:
            assert json.loads(socket.recv(PATIENCE))["seat"] is not None
        with pytest.raises(InvalidStatus), open_socket("https://127.0.0.1"):
            pass
    assert "Traceback" not in server.output()
