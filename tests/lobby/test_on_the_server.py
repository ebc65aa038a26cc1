import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from playwright.sync_api import expect

from harness.server import ClubServer
from harness.waiting import wait_until
from tests.support.accessibility import serious_violations
from tests.support.browser import scrolls_sideways


def new_table(host, seats):
    return host.post("/tables/new/", seats=seats).headers["location"]


def resign(member, match_path):
    with member.open_match(int(match_path.split("/")[2])) as socket:
        socket.move("resign")


def race_for(table, racers):
    start = Barrier(len(racers))

    def sit(racer):
        start.wait()
        return racer.post(f"{table}sit/").headers["location"]

    with ThreadPoolExecutor(len(racers)) as pool:
        return list(pool.map(sit, racers))


def test_a_race_for_the_last_chair_gives_one_seat_and_clear_messages(server):
    host, *racers = (server.member(f"Racer {n}") for n in range(5))
    for _ in range(4):
        table = new_table(host, 2)
        outcomes = race_for(table, racers)
        assert sorted(outcomes) == ["/", "/", "/", table]
        for racer, outcome in zip(racers, outcomes, strict=True):
            assert ("took the last chair" in racer.get("/").text) == (outcome == "/")
        match = host.get(table).headers["location"]
        with racers[outcomes.index(table)].open_match(int(match.split("/")[2])) as socket:
            assert socket.state["seat"] is not None
        resign(host, match)


def test_an_open_page_keeps_a_chair_and_a_closed_one_loses_it(tmp_path):
    with ClubServer(tmp_path, own_clock=True) as server:
        here, gone = server.member("Here"), server.member("Gone")
        with here.socket("/ws/site/"):
            wait_until(lambda: "Here" in here.get("/tables/list/").text)
            kept, lost = new_table(here, 2), new_table(gone, 2)
            server.wait_until(lambda: gone.get(lost).status_code == 404)
            assert here.get(kept).status_code == 200


def test_a_table_is_made_filled_and_played_again_without_reloading(server, devices):
    anna, boris = server.member("Anna"), server.member("Boris")
    host, guest, watcher = (devices.open(server, each) for each in (anna, boris, None))
    for page in (host, guest, watcher):
        page.goto("/")
    host.get_by_role("radio", name="2", exact=True).check()
    host.get_by_role("button", name="Open the table").click()
    listed = guest.get_by_role("listitem").filter(has_text="Anna’s table")
    listed.get_by_role("button", name="Sit down").click()
    host.wait_for_url(re.compile("/matches/"))
    expect(guest).to_have_url(host.url)
    first = re.search(r"/matches/\d+/", host.url)[0]
    watcher.locator(f'a[href="{first}"]').click()
    expect(watcher).to_have_url(host.url)

    resign(anna, first)
    host.get_by_role("button", name="Rematch", exact=True).click()
    guest.get_by_role("button", name="Accept the rematch").click()
    guest.wait_for_url(lambda url: "/matches/" in url and first not in url)
    expect(host).to_have_url(guest.url)
    expect(watcher).to_have_url(guest.url)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_pages_fit_a_phone_and_pass_axe(server, devices, theme):
    host, guest, player = (server.member(f"{n}{theme}".ljust(30, "W")) for n in range(3))
    player.post("/practice/")
    table = new_table(host, 4)
    host.post(f"{table}computer/", level="strong")
    host.post(f"{table}keep/", name=guest.name)
    for member, paths in ((None, ["/"]), (guest, ["/", "/practice/"]), (host, [table])):
        page = devices.open(server, member, color_scheme=theme)
        for path in paths:
            page.goto(path)
            assert not scrolls_sideways(page), path
            assert not serious_violations(page), path
