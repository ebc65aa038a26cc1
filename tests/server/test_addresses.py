import os
import re
import socket
import time
from unittest.mock import Mock

import psutil
import pytest
import segno

from club.members.models import Player
from club.server.addresses import join_url, offered_name, pick_address
from club.server.health import server_health
from club.server.start import address_watch
from club.server.start.console import welcome
from club.server.state import ServerState
from club.site.models import Club, LoggedAction

pytestmark = pytest.mark.usefixtures("own_folder", "plug_in")

MASK = " 255.255.255.0"


def drawn_codes(page):
    """The dark modules of each QR code in the page."""
    paths = re.findall(r'<path stroke="#000" d="([^"]*)"', page.text)
    return [set(dark_modules(path)) for path in paths]


def dark_modules(path):
    """Each stroke starts where the last one ended, moved by two numbers."""
    x = y = 0
    for right, down, width in re.findall(r"[Mm](-?\d+) (\d+)(?:\.5)?h(\d+)", path):
        x, y = x + int(right), y + int(down)
        yield from ((x + step, y) for step in range(int(width)))
        x += int(width)


def code_of(text):
    rows = segno.make_qr(text, error="m", encoding="utf-8").matrix_iter(border=4)
    return {(x, y) for y, row in enumerate(rows) for x, dark in enumerate(row) if dark}


@pytest.mark.parametrize(
    ("others", "best"),
    [
        (["docker0", "tun0", "br-1a2b", "tailscale0", "enp3s0"], "wlp2s0"),
        (["docker0", "wg0", "virbr0"], "eth0"),
        (["utun3", "bridge100", "awdl0"], "en0"),
        (["vEthernet (WSL)", "VirtualBox Host-Only Network", "Ethernet 2"], "Wi-Fi"),
    ],
)
def test_wifi_or_ethernet_comes_before_vpns_and_containers(plug_in, others, best):
    adapters = {name: f"10.0.{number}.1{MASK}" for number, name in enumerate(others)}
    plug_in(adapters | {best: f"fe80::1%{best.split()[0]}, fd00::7, 192.168.1.7{MASK}"})
    assert join_url() == "http://192.168.1.7:8000/"


@pytest.mark.parametrize(
    ("others", "best"),
    [
        ({"Wi-Fi": "192.168.1.7"}, ("Připojení k místní síti* 2", "192.168.137.1")),
        ({"en0": "192.168.1.7"}, ("bridge100", "192.168.2.1")),
        ({"wlan0": "192.168.1.7"}, ("wlx00c0ca", "10.42.0.1")),
        ({"bridge100": "192.168.64.1", "en5": "10.0.0.2"}, ("en0", "192.168.1.7")),
        ({"Ethernet 2": "192.168.56.1"}, ("Ethernet 3", "192.168.1.7")),
        ({"Ethernet": "10.0.0.2"}, ("WLAN", "192.168.56.20")),
    ],
)
def test_the_laptops_own_hotspot_comes_first_and_virtualbox_last(plug_in, others, best):
    plug_in({name: address + MASK for name, address in [*others.items(), best]})
    assert join_url() == f"http://{best[1]}:8000/"


def test_adapters_that_windows_cannot_list_just_now_are_no_fault(monkeypatch):
    monkeypatch.setattr(psutil, "net_if_stats", Mock(side_effect=RuntimeError("GetIfEntry failed")))
    assert join_url() == "http://127.0.0.1:8000/"


def test_an_adapter_that_is_down_or_has_no_lease_is_passed_over(plug_in):
    adapters = {"wlan0": f"10.0.0.2{MASK}", "wlan1": f"169.254.0.2{MASK}", "eth0": "fd00::2"}
    plug_in(adapters, down=["wlan0"])
    assert join_url() == "http://[fd00::2]:8000/"


@pytest.mark.parametrize(
    "address", ["192.0.0.2 255.255.255.255", "198.18.0.1 255.254.0.0", "0.0.0.0"]
)
def test_an_address_that_no_phone_can_open_is_never_shown(plug_in, address):
    plug_in({"en0": address})
    assert join_url() == "http://127.0.0.1:8000/"
    plug_in({"en0": f"{address}, fe80::1%en0, 2001:db8::7"})
    assert join_url() == "http://[2001:db8::7]:8000/"


def test_with_no_network_the_organiser_is_told(db):
    assert join_url() == "http://127.0.0.1:8000/"
    assert "on no network" in " ".join(welcome(ServerState(), None))
    assert "not on a network" in server_health().problems[0]
    ServerState.update(host="127.0.0.1")
    assert "without --host" in server_health().problems[0]


def test_last_weeks_backup_is_no_problem_until_the_daily_one_is_late(db, settings):
    def warns(running_for):
        ServerState.update(started_at=time.time() - running_for)
        return any("two days old" in problem for problem in server_health().problems)

    settings.BACKUP_DIR.mkdir()
    (backup := settings.BACKUP_DIR / "last-week.zip").touch()
    os.utime(backup, (0, time.time() - 7 * 24 * 3600))
    assert not warns(running_for=10) and warns(running_for=600)


def test_the_picked_adapter_is_followed_until_it_goes(plug_in):
    plug_in({"wlan0": f"10.0.0.2{MASK}", "eth0": f"10.0.1.2{MASK}"})
    pick_address("10.0.1.2")
    assert join_url() == "http://10.0.1.2:8000/"
    plug_in({"wlan0": f"10.0.0.2{MASK}", "eth0": f"10.0.1.3{MASK}"})
    assert join_url() == "http://10.0.1.3:8000/"
    plug_in({"wlan0": f"10.0.0.2{MASK}"})
    assert join_url() == "http://10.0.0.2:8000/"


def test_a_change_of_address_is_told_to_the_terminal_and_to_pages(plug_in, monkeypatch, capsys):
    news = []
    monkeypatch.setattr(address_watch.bus, "publish", lambda *message: news.append(message))
    watch = address_watch.AddressWatch(join_url())
    watch.look()
    assert not news
    plug_in({"wlan0": f"10.0.0.2{MASK}"})
    watch.look()
    assert news == [("topics", ["address"])]
    assert "now at http://10.0.0.2:8000/" in capsys.readouterr().out


def test_an_admin_picks_the_address_in_the_code(db, client, plug_in):
    plug_in({"wlan0": f"10.0.0.2{MASK}", "tun0": f"10.8.0.2{MASK}"})
    client.force_login(Player.objects.create_user("Stella", is_staff=True))
    assert client.post("/organiser/address/", {"address": "10.8.0.2"}).status_code == 403
    client.force_login(Player.objects.create_superuser("Ada"))
    client.post("/organiser/address/", {"address": "elsewhere.example"})
    assert drawn_codes(client.get("/join-code/")) == [code_of("http://10.0.0.2:8000/")]
    client.post("/organiser/address/", {"address": "10.8.0.2"})
    assert drawn_codes(client.get("/join-code/")) == [code_of("http://10.8.0.2:8000/")]
    assert "10.8.0.2" in str(LoggedAction.objects.get())


def test_the_laptops_name_can_be_picked_and_outlasts_a_new_address(
    db, client, plug_in, monkeypatch
):
    plug_in({"wlan0": f"10.0.0.2{MASK}"})
    monkeypatch.setattr(socket, "gethostname", lambda: "Evas-PC.pub.example")
    client.force_login(Player.objects.create_superuser("Ada"))
    assert re.search("(?s)evas-pc.local.*Android", client.get("/organiser/address/").text)
    client.post("/organiser/address/", {"address": "evas-pc.local"})
    plug_in({"wlan0": f"10.0.0.9{MASK}"})
    assert drawn_codes(client.get("/poster/")) == [code_of("http://evas-pc.local:8000/")]
    monkeypatch.setattr(socket, "gethostname", lambda: "Evas-PC-2")
    assert join_url() == "http://evas-pc-2.local:8000/"


@pytest.mark.parametrize(
    ("name", "host"), [("ŠÁRKA_PC", ""), ("localhost", ""), ("pc", "10.0.0.2")]
)
def test_a_name_that_phones_could_not_use_is_not_offered(plug_in, monkeypatch, name, host):
    monkeypatch.setattr(socket, "gethostname", lambda: name)
    assert not offered_name(ServerState(host=host))


def test_only_staff_get_the_wifi_password_and_club_code_on_the_poster(db, client):
    Club(pk=1, wifi_name="U Zvonu; 2", wifi_password="hush<b>", club_code="acorn7").save()
    visitors = client.get("/poster/")
    client.force_login(Player.objects.create_user("Promoted", is_staff=True, weak_password=True))
    for page in (visitors, client.get("/poster/")):
        assert drawn_codes(page) == [code_of(join_url())]
        assert "hush" not in page.text and "acorn7" not in page.text
    client.force_login(Player.objects.create_user("Stella", is_staff=True))
    page = client.get("/poster/")
    assert drawn_codes(page)[0] == code_of(r"WIFI:T:WPA;S:U Zvonu\; 2;P:hush<b>;;")
    assert "hush&lt;b&gt;" in page.text and "acorn7" in page.text
