"""The guard is called in-process: no traffic goes to or comes from any of these addresses."""

import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from club.server.web.guard import Guard

pytestmark = pytest.mark.usefixtures("plug_in")
both_kinds = pytest.mark.parametrize("kind", ["http", "websocket"])


def knock(peer="192.168.1.9", kind="http", path="/", rules=None, **headers):
    """The scope that got through, or None."""
    admitted, sent = [], []

    async def application(scope, receive, send):
        admitted.append(scope)

    async def send(message):
        sent.append(message)

    headers = {"host": "192.168.1.2:8000", **headers}
    scope = {
        "type": kind,
        "path": path,
        "root_path": "/sent-by-the-client",
        "client": peer and [peer, 50000],
        "headers": [(k.replace("_", "-").encode(), v.encode()) for k, v in headers.items()],
    }
    with ThreadPoolExecutor() as thread:  # Playwright may have a loop running on this one.
        thread.submit(asyncio.run, Guard(application, **(rules or {}))(scope, None, send)).result()
    if admitted:
        assert not sent
        return admitted[0]
    assert sent[0].get("status") in (400, 403) or sent == [{"type": "websocket.close"}]
    return None


@both_kinds
@pytest.mark.parametrize(
    "peer",
    [
        *("127.0.0.1", "10.1.2.3", "172.31.0.4", "192.168.0.7", "169.254.3.4"),
        *("::1", "fd12::4", "fe80::1%wlan0", "::ffff:192.168.0.7"),
    ],
)
def test_the_local_network_is_let_in(kind, peer):
    assert knock(peer, kind)


@both_kinds
@pytest.mark.parametrize(
    "peer",
    ["203.0.113.9", "172.32.0.1", "100.64.0.1", "2001:db8::1", "::ffff:203.0.113.9", "", None],
)
def test_anyone_else_is_refused(kind, peer):
    assert not knock(peer, kind)


def test_the_machines_own_subnets_are_let_in_and_followed(plug_in):
    plug_in({"wlan0": "203.0.113.5 255.255.255.0, 2001:db8:1::5 ffff:ffff:ffff:ffff::"})
    assert knock("203.0.113.9") and knock("2001:db8:1::9")
    assert not knock("198.51.100.9") and not knock("2001:db8:2::9")
    plug_in({"wlan0": "198.51.100.5 0.0.0.0"})
    assert not knock("203.0.113.9")


def test_allow_adds_a_network():
    rules = {"allow": ["100.64.0.0/10"]}
    assert knock("100.64.0.1", rules=rules)
    assert not knock("203.0.113.9", rules=rules)


def test_forwarding_headers_of_an_unnamed_peer_count_for_nothing():
    assert not knock("203.0.113.9", x_forwarded_for="192.168.1.9")
    scope = knock(x_forwarded_for="10.0.0.1", x_forwarded_proto="https")
    assert (scope["client"][0], scope["scheme"], scope["root_path"]) == ("192.168.1.9", "http", "")
    assert [name for name, _ in scope["headers"]] == [b"host"]


@both_kinds
def test_a_named_proxy_says_who_the_client_is(kind):
    proxy = {"peer": "127.0.0.1", "kind": kind, "rules": {"proxies": ["127.0.0.1"]}}
    scope = knock(**proxy, x_forwarded_for="10.0.0.8", x_forwarded_proto="https")
    assert scope["client"][0] == "10.0.0.8"
    assert scope["scheme"] in ("https", "wss")
    assert not knock(**proxy, x_forwarded_for="203.0.113.9")
    assert not knock(**proxy, x_forwarded_for="10.0.0.8, 203.0.113.9")
    assert not knock(**proxy, x_forwarded_for="nonsense")


@both_kinds
def test_host_is_an_address_or_a_name_of_this_server(kind, monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Laptop")
    at = {"kind": kind, "rules": {"names": ["club.example"]}}
    for host in ("10.0.0.1", "[fd00::1]:80", "localhost:1", "LAPTOP.local:8000", "club.example."):
        assert knock(**at, host=host), host
    for host in ("other.example", "laptop.other.example", "10.0.0.1.example", "", "10.0.0.1; x"):
        assert not knock(**at, host=host), host


@pytest.mark.parametrize(
    ("host", "origin", "accepted"),
    [
        ("192.168.1.2:8000", "http://192.168.1.2:8000", True),
        ("192.168.1.2", "http://192.168.1.2:80", True),
        ("localhost:443", "https://LOCALHOST", True),
        ("[fd00::1]:8000", "http://[fd00::1]:8000", True),
        ("192.168.1.2:8000", "http://192.168.1.2:8001", False),
        ("192.168.1.2:8000", "http://192.168.1.2", False),
        ("192.168.1.2:8000", "http://other.example:8000", False),
        ("192.168.1.2:8000", "null", False),
        ("192.168.1.2:8000", "", False),
        ("192.168.1.2:8000", "http://[", False),
    ],
)
def test_a_sockets_origin_must_equal_its_host(host, origin, accepted):
    assert bool(knock(kind="websocket", host=host, origin=origin)) == accepted


def test_a_null_character_never_reaches_the_database():
    assert not knock(path="/code/a\0b/")
