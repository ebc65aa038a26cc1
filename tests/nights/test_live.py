"""Nights on the real server: races, crashes, real clocks and real pages."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from harness.client import play_on
from harness.nights import live_match, open_night, play
from harness.server import ClubServer
from harness.waiting import wait_until
from tests.support.accessibility import assert_usable_in_both_themes


@pytest.mark.server
def test_a_night_survives_two_stewards_a_no_show_and_two_crashes(tmp_path):
    with ClubServer(tmp_path, own_clock=True) as server:
        stewards = [server.member(name, is_staff=True) for name in ("Olga", "Otto")]
        pair = [server.member(name) for name in ("Anna", "Bert")]
        night = open_night(server, stewards[0], [*pair, server.member("Absent")])
        with ThreadPoolExecutor() as pool:
            start = f"/organiser/night/{night}/start/"
            answers = pool.map(lambda steward: steward.post(start, round=1), stewards)
            assert [answer.status_code for answer in answers] == [302, 302]
        first = live_match(server, 3)
        for member in pair:
            with member.open_match(first) as socket:
                socket.until(lambda state: state["players"][state["seat"]]["opened"])

        play(pair, live_match(server, 2))
        server.kill()
        server.start()
        play(pair, live_match(server, 2))
        server.kill()
        server.start()
        for _ in range(2):
            play(pair, live_match(server, 2))

        wait_until(lambda: "Podium" in pair[0].get(f"/nights/{night}/").text)
        assert server.run("result = NightTable.objects.count()") == 2
        statuses = server.run("result = [deal.match.status for deal in NightMatch.objects.all()]")
        assert statuses == ["aborted", *["finished"] * 4]
    assert "Traceback" not in server.output()


def test_a_spectator_follows_a_table_and_every_page_fits_a_phone(server, devices):
    steward = server.member("Maximiliane Wolkenstein-Rodeng", is_staff=True)
    members = [server.member(letter * 30) for letter in "WM"]
    phone = devices.open(server, steward)

    def check(*paths):
        for path in paths:
            phone.goto(path)
            phone.evaluate("document.querySelectorAll('main details').forEach(d => d.open = true)")
            assert_usable_in_both_themes(phone)

    night = open_night(server, steward, members, rounds_planned=1)
    steward.post(f"/organiser/night/{night}/start/", round=1)
    first = live_match(server, 2)
    phone.goto(f"/nights/{night}/")
    phone.get_by_role("link", name="Watch").click()
    expect(phone).to_have_url(f"/matches/{first}/")
    play(members, first)
    second = live_match(server, 2)
    expect(phone).to_have_url(f"/matches/{second}/")

    with members[0].open_match(second) as one, members[1].open_match(second) as other:
        check("/organiser/night/", f"/nights/{night}/")
        play_on([one, other])
    expect(phone.get_by_role("list", name="Podium")).to_be_visible()
    check(f"/nights/{night}/", "/nights/", "/organiser/night/")
