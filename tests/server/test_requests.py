import re
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
from websockets.exceptions import InvalidStatus

from club.server.daphne.http_limits import LARGEST_FORM
from club.server.web.view_threads import THREADS
from harness.server import ClubServer
from harness.waiting import PATIENCE, wait_until
from tests.support.accessibility import assert_usable_in_both_themes

POST = b"POST %s HTTP/1.1\r\nHost: localhost\r\nCookie: sessionid=%s\r\nContent-Length: %d\r\n\r\n"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ClubServer(tmp_path_factory.mktemp("club"), env={"PEPAN_DATABASE_URL": ""}) as running:
        yield running
    assert "Traceback" not in running.output(), running.output()


@pytest.fixture(scope="module")
def admin(server):
    return server.member("Ada", is_staff=True, is_superuser=True)


def status_of(server, request):
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as connection:
        connection.sendall(request)
        return int(connection.recv(4096).split()[1])


def test_static_files_are_compressed_and_kept_for_good(server):
    visitor = server.visitor()
    address = re.search(r'/static/[^"]+\.js', visitor.get("/rules/").text)[0]
    compressed = visitor.get(address)
    plain = visitor.http.get(address, headers={"Accept-Encoding": "identity"})
    assert compressed.content == plain.content
    assert compressed.num_bytes_downloaded < plain.num_bytes_downloaded
    assert compressed.headers["Content-Type"].startswith("text/javascript")
    assert "immutable" in compressed.headers["Cache-Control"]
    assert visitor.get(address.replace("site.js", "%2e%2e/%2e%2e/models.py")).status_code == 404
    assert visitor.get(address.replace("/static/", "/static/older")).status_code == 410


def test_a_large_body_is_refused_before_it_is_sent_unless_an_admin_uploads(server, admin):
    restore = server.run("from club.server.backups import pending; result = pending.upload_path()")
    steward = server.member("Stella", is_staff=True)
    for sender, path, size in (
        (admin, "/login/", LARGEST_FORM + 1),
        (admin, "/organiser/roster/", 5 * 2**20 + 1),
        (admin, restore, 100 * 2**20 + 1),
        (steward, "/organiser/roster/", 2**20),
        (server.visitor(), "/organiser/roster/", 2**20),
        (server.visitor(), restore, 2**20),
    ):
        session = sender.http.cookies.get("sessionid", "")
        assert status_of(server, POST % (path.encode(), session.encode(), size)) == 413, path
    assert admin.post("/organiser/roster/", padding="x" * 2**20).status_code == 200
    assert steward.post("/organiser/result/night/", padding="x" * 2**20).status_code == 200
    assert admin.post(restore, padding="x" * 2**20).status_code == 302


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(
    ("path", "reason"),
    [("/join/", "The limit is 64 KB."), ("/organiser/roster/", "Only an organiser")],
)
def test_whoever_sends_too_much_anyway_is_told_why(server, chunked, path, reason):
    body = b"x" * 2**20
    answer = server.visitor().http.post(path, content=iter([body]) if chunked else body)
    assert answer.status_code == 413 and reason in answer.text


def test_bodies_are_bounded_in_total_while_everyday_forms_and_uploads_go_on(server, admin):
    def long_form():
        return admin.post("/theme/", padding="x" * (LARGEST_FORM - 99)).status_code

    unfinished = POST % (b"/login/", b"", LARGEST_FORM) + b"x" * (LARGEST_FORM - 1)
    with ExitStack() as crowd:
        for _ in range(16 * 2**20 // LARGEST_FORM + 9):
            address = "127.0.0.1", server.port
            crowd.enter_context(socket.create_connection(address, PATIENCE)).sendall(unfinished)
        wait_until(lambda: long_form() == 503)
        assert admin.post("/theme/", theme="").status_code == 302
        assert admin.post("/organiser/roster/", padding="x" * 2**20).status_code == 200
    wait_until(lambda: long_form() == 302)


@pytest.mark.parametrize(
    "head",
    [
        b"GET / HTTP/1.1\r\nCookie: " + b"x" * 17_000,
        b"GET / HTTP/1.1\r\nCookie: " + b"x" * 500_000,
        b"GET / HTTP/1.1" + b"\r\nCookie: %s" % (b"x" * 5000) * 99,
        b"GET /%s HTTP/1.1" % (b"x" * 17_000),
    ],
    ids=["one", "one in several reads", "many", "the address"],
)
def test_headers_that_are_too_long_are_refused(server, head):
    assert status_of(server, head + b"\r\nHost: localhost\r\n\r\n") == 400


@pytest.mark.parametrize(
    "head",
    [
        b"GET /\xff HTTP/1.1",
        b"GET /?a=\xff HTTP/1.1",
        b"GET /history/?player=%00 HTTP/1.1",
        b"GET /history/?" + b"a=1&" * 1001 + b" HTTP/1.1",
        b"POST /join/ HTTP/1.1\r\nCookie: csrftoken=%s\r\nContent-Type: multipart/form-data"
        % (b"a" * 32),
        b"nonsense",
    ],
    ids=range(6),
)
def test_a_malformed_request_is_refused(server, head):
    assert status_of(server, head + b"\r\nHost: localhost\r\n\r\n") == 400


def test_the_running_server_checks_host_proxy_and_origin(server):
    visitor = server.visitor()
    assert visitor.http.get("/", headers={"Host": "other.example"}).status_code == 400
    assert "a proxy" in visitor.http.get("/", headers={"X-Forwarded-For": "10.0.0.8"}).text
    with pytest.raises(InvalidStatus):
        visitor.socket("/ws/site/", Origin="http://127.0.0.1:1")


@pytest.mark.parametrize(
    "path",
    [
        *("/matches/{}/", "/matches/{}/record.json", "/players/{}/", "/tables/{}/", "/nights/{}/"),
        "/organiser/players/{}/",
    ],
)
def test_a_number_too_large_for_the_database_is_not_found(admin, path):
    assert admin.get(path.format(10**30)).status_code == 404


def test_a_locked_database_gives_a_plain_page_and_reading_goes_on(server):
    members = [server.member(f"Writer {number}") for number in range(THREADS["writing"])]
    with (
        closing(sqlite3.connect(server.data / "club.sqlite3", timeout=PATIENCE)) as other_program,
        ThreadPoolExecutor(len(members)) as phones,
    ):
        other_program.execute("BEGIN IMMEDIATE")
        attempts = [phones.submit(member.post, "/tables/new/", seats=2) for member in members]
        assert server.visitor().get("/rules/").status_code == 200
        for attempt in attempts:
            assert attempt.result().status_code == 503
            assert "cannot use its database" in attempt.result().text
    assert members[0].post("/tables/new/", seats=2).status_code == 302


def test_the_organisers_pages_fit_a_phone_and_are_accessible(server, admin, devices):
    server.run(
        """
        from club.site.models import Club
        Club(pk=1, name="W" * 40, wifi_name="W" * 32, wifi_password="W" * 63).save()
        """
    )
    page = devices.open(server, admin)
    for path in ("/poster/", "/organiser/address/", "/organiser/backup/"):
        page.goto(path)
        assert_usable_in_both_themes(page)


def test_the_fullest_poster_prints_on_one_sheet(server, admin, devices):
    server.run(
        """
        from club.site.models import Club
        longest = {"name": 40, "wifi_name": 32, "wifi_password": 63, "club_code": 40}
        Club(pk=1, **{field: "W" * length for field, length in longest.items()}).save()
        """
    )
    page = devices.open(server, admin, locale="de")
    page.goto("/poster/")
    margin = dict.fromkeys(("top", "right", "bottom", "left"), "15mm")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper, margin=margin))) == 1


def test_every_connection_is_checked_for_timeouts_with_pauses_for_the_tables(server):
    code = """
        import asyncio
        from unittest.mock import Mock
        from club.server.daphne.server import ClubDaphne

        async def count_checks_while_they_run():
            daphne = Mock(connections=dict.fromkeys(Mock(last_ping=0) for _ in range(100)))
            checking, counts = asyncio.create_task(ClubDaphne._check_timeouts(daphne)), set()
            while not checking.done():
                await asyncio.sleep(0)
                counts.add(sum(each.check_timeouts.call_count for each in daphne.connections))
            return sorted(counts)

        result = asyncio.run(count_checks_while_they_run())
    """
    assert server.run(code) == [40, 80, 100]
