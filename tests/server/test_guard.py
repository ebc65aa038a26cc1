"""The guard is called in-process: no traffic goes to or comes from any of these addresses."""

import socket
import subprocess
import sys

import pytest

from club.members.models import Player
from club.server.addresses import network_kept_out, pick_address
from club.server.start.console import welcome
from club.server.state import ServerState
from club.server.web.guard import Guard
from club.site.models import LoggedAction
from tests.server.in_process import run_on_a_loop

pytestmark = pytest.mark.usefixtures("plug_in", "own_folder")
both_kinds = pytest.mark.parametrize("kind", ["http", "websocket"])
refusals = []  # Their texts.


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
    run_on_a_loop(Guard(application, **(rules or {}))(scope, None, send))
    if admitted:
        assert not sent
        return admitted[0]
    assert sent[0].get("status") in (400, 403) or sent == [{"type": "websocket.close"}]
    refusals.append(sent[-1].get("body", b"").decode())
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


PUBLIC = {"wlan0": "203.0.113.5 255.255.255.0, 2001:db8:1::5 ffff:ffff:ffff:ffff::"}


def test_of_a_public_subnet_only_the_laptop_itself_is_let_in(plug_in):
    plug_in(PUBLIC)
    assert knock("203.0.113.5") and knock("2001:db8:1::5")
    assert not knock("2001:db8:1::9")
    assert not knock("203.0.113.9") and "Ask an admin" in refusals[-1]


def test_an_admin_lets_a_public_subnet_in_for_as_long_as_the_laptop_is_on_it(plug_in, db, client):
    plug_in(PUBLIC)
    form = {"network": "203.0.113.0/24", "allow": ""}
    client.force_login(Player.objects.create_user("Stella", is_staff=True))
    assert "203.0.113.0/24 are kept out" in client.get("/organiser/").text
    assert "203.0.113.0/24 is a public network" in " ".join(welcome(ServerState.load(), None))
    assert client.post("/organiser/network/", form).status_code == 403
    client.force_login(Player.objects.create_superuser("Ada"))
    assert "Let this network in" in client.get("/organiser/").text
    for network in ("0.0.0.0/0", "203.0.113.0/24"):
        client.post("/organiser/network/", form | {"network": network})
    assert "kept out" not in client.get("/organiser/").text
    assert [str(each) for each in LoggedAction.objects.all()] == [
        "Let in the network 203.0.113.0/24."
    ]
    assert knock("203.0.113.9") and not knock("2001:db8:1::9") and not knock("198.51.100.9")
    client.post("/organiser/network/", form | {"network": "2001:db8:1::/64"})
    assert knock("2001:db8:1::9") and not knock("2001:db8:2::9")

    plug_in({"wlan0": "198.51.100.5 0.0.0.0"})
    assert not knock("203.0.113.9")
    plug_in(PUBLIC)
    assert "Keep this network out" in client.get("/organiser/address/").text
    client.post("/organiser/network/", {"network": "203.0.113.0/24"})
    assert not knock("203.0.113.9")


def test_nobody_is_asked_about_a_subnet_that_the_code_does_not_need_or_a_flag_allows(plug_in):
    plug_in({"wlan0": "192.168.1.7 255.255.255.0, 2001:db8:1::5"})
    assert not network_kept_out(ServerState())
    plug_in(PUBLIC)
    assert not network_kept_out(ServerState(allowed_by_flag=["203.0.0.0/16"]))


def test_the_laptops_name_leads_to_all_its_subnets_so_a_public_one_is_asked_about(plug_in):
    plug_in({"wlan0": "192.168.1.7 255.255.255.0, 2001:db8:1::5"})
    pick_address("laptop.local")
    assert network_kept_out(ServerState.load()) == "2001:db8:1::/64"


def test_allow_adds_a_network():
    rules = {"allow": ["100.64.0.0/10"]}
    assert knock("100.64.0.1", rules=rules)
    assert not knock("203.0.113.9", rules=rules)


@both_kinds
@pytest.mark.parametrize(
    "name",
    [
        *("x_forwarded_for", "x_forwarded_proto", "x_forwarded_host", "forwarded", "via"),
        *("x_real_ip", "cf_connecting_ip", "true_client_ip"),
    ],
)
def test_a_proxy_that_is_not_named_is_refused(kind, name):
    for peer in ("127.0.0.1", "192.168.1.9"):
        assert not knock(peer, kind, rules={"proxies": ["10.0.0.1"]}, **{name: "192.168.1.8"})
        assert kind == "websocket" or "through a proxy" in refusals[-1]


def test_what_a_client_says_of_itself_counts_for_nothing():
    assert not knock("203.0.113.9", x_forwarded_for="192.168.1.9")
    scope = knock()
    assert (scope["client"][0], scope["scheme"], scope["root_path"]) == ("192.168.1.9", "http", "")


@both_kinds
def test_a_named_proxy_says_who_the_client_is(kind):
    proxy = {"peer": "127.0.0.1", "kind": kind, "rules": {"proxies": ["127.0.0.1"]}}
    scope = knock(**proxy, x_forwarded_for="10.0.0.8", x_forwarded_proto="https")
    assert scope["client"][0] == "10.0.0.8"
    assert scope["scheme"] in ("https", "wss")
    assert not knock(**proxy, x_forwarded_for="203.0.113.9")
    assert not knock(**proxy, x_forwarded_for="10.0.0.8, 203.0.113.9")
    assert not knock(**proxy, x_forwarded_for="nonsense")
    assert [name for name, _ in scope["headers"]] == [b"host"]
    assert not knock(**proxy, x_forwarded_for="203.0.113.9, 10.0.0.8")  # A second, unnamed proxy.
    assert not knock(**proxy, x_real_ip="203.0.113.9")
    assert knock(**proxy)


@both_kinds
def test_host_is_an_address_or_a_name_of_this_server(kind, monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Laptop")
    at = {"kind": kind, "rules": {"names": ["club.example"]}}
    for host in ("10.0.0.1", "[fd00::1]:80", "localhost:1", "LAPTOP.local:8000", "club.example."):
        assert knock(**at, host=host), host
    for host in ("other.example", "laptop.other.example", "10.0.0.1.example", "", "10.0.0.1; x"):
        assert not knock(**at, host=host), host


def test_a_mac_answers_to_its_local_name_whatever_the_router_calls_it(monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "dhcp-17.pub.example")
    assert not knock(host="evas-macbook.local:8000")
    answer = subprocess.CompletedProcess([], 0, "Evas-MacBook\n")
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(subprocess, "run", lambda *_, **options: answer)
    assert knock(host="evas-macbook.local:8000") and not knock(host="other.local:8000")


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
