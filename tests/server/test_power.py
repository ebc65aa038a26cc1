import threading
from contextlib import nullcontext
from types import SimpleNamespace

import psutil
import pytest
from wakepy import keep

from club.members.models import Player
from club.server.health import server_health
from club.server.start.awake import keep_awake
from club.server.start.battery_watch import BatteryWatch

pytestmark = pytest.mark.usefixtures("own_folder", "db")


@pytest.mark.parametrize(
    ("granted", "asked", "problems"),
    [
        ({"presenting", "running"}, ["presenting"], []),
        ({"running"}, ["presenting", "running"], ["projector"]),
        (set(), ["presenting", "running"], ["awake"]),
    ],
)
def test_the_screen_is_kept_on_and_the_page_says_if_not(monkeypatch, granted, asked, problems):
    wishes = []
    for name in ("presenting", "running"):

        def wish(on_fail, name=name):
            wishes.append(name)
            return nullcontext(SimpleNamespace(active=name in granted))

        monkeypatch.setattr(keep, name, wish)
    (done := threading.Event()).set()
    keep_awake(done)
    said = " ".join(server_health().problems)
    assert wishes == asked
    assert [word for word in ("projector", "awake") if word in said] == problems


def test_the_organiser_hears_of_the_battery_and_on_every_page_once_it_is_low(
    client, monkeypatch, capsys
):
    watch = BatteryWatch()
    client.force_login(Player.objects.create_superuser("Ada"))

    def told(percent, plugged):
        battery = SimpleNamespace(percent=percent, power_plugged=plugged)
        monkeypatch.setattr(psutil, "sensors_battery", lambda: battery)
        watch.look()
        return (
            "on battery" in capsys.readouterr().out,
            f"on battery ({percent}%)" in client.get("/organiser/").text,
            "nearly empty" in client.get("/personal-bar/").text,
        )

    assert told(15, plugged=True) == told(15, plugged=None) == (False, False, False)
    assert told(80, plugged=False) == (True, True, False)
    assert told(20, plugged=False) == (False, True, True)
    assert told(20, plugged=True) == (False, False, False)
    assert told(19, plugged=False) == (True, True, True)
    client.post("/organiser/notices/read/")
    assert told(18, plugged=False) == (False, True, False)
