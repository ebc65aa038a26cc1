"""A club evening from the printed link to the leaderboard, by tapping.

To save time, each match's later moves go through sockets while the pages follow along.
"""

import re

import pytest
from playwright.sync_api import expect

from harness.browser import LAPTOP, member_at
from harness.client import play_on
from harness.requiring import require
from harness.server import ClubServer
from harness.services import find_redis
from harness.table_page import TablePage, play_match
from harness.waiting import wait_until

COMPANIES = [
    ["Anna", "Boris"],
    ["Řehoř Čížek", "Jürgen", "Иван"],
    ["Greta", "Hans", "Lucie", "<b>Pepa</b>"],
]
NAMES = [name for company in COMPANIES for name in company]
# Every page draws every move, which takes time. So after these, people resign.
LONGEST_MATCH = 12


def tap(page, role, name):
    page.get_by_role(role, name=name, exact=True).first.click()


def fill_in_and_send(page, name, password, button):
    page.locator("main [name=username]").fill(name)
    if password:
        page.locator("main [name=password]").fill(password)
    tap(page, "button", button)
    expect(page.locator(".site-menu summary")).to_have_text(name)


def join(page, name):
    page.goto("/")
    tap(page, "link", "Join the club")
    fill_in_and_send(page, name, "", "Join")


def gather(phones, company):
    host, *guests = (phones[name] for name in company)
    tap(host, "link", "Set up a table")
    host.get_by_role("radio", name=str(len(company)), exact=True).check()
    host.get_by_role("radio", name="No clock").check()
    tap(host, "button", "Open the table")
    for guest in guests:
        listed = guest.locator(".listed").filter(has_text=f"{company[0]}’s table")
        listed.get_by_role("button", name="Sit down").click()
        guest.wait_for_url(re.compile("/tables/|/matches/"))
    return [TablePage(phones[name]) for name in company]


def watch(page, name):
    page.goto("/")
    page.locator(".listed").filter(has_text=name).get_by_role("link", name="Watch").click()
    return TablePage(page)


def play_side_by_side(server, matches):
    for tables in matches:
        play_match(tables, moves=len(tables))
    for tables in matches:
        match_id = int(tables[0].page.url.split("/")[-2])
        sockets = [member_at(server, table.page).open_match(match_id) for table in tables]
        state = play_on(sockets, LONGEST_MATCH)
        for socket in sockets:
            socket.close()
        for table in tables:
            table.wait_for_version(state["version"])
        while (latest := max(tables, key=lambda table: table.version)).turn is not None:
            next(table for table in tables if table.seat == latest.turn).resign()


def places_at(table):
    expect(table.result.locator(".places")).to_be_visible()
    return table.result.locator(".places a").all_inner_texts()


def open_player(admin, name):
    admin.goto("/organiser/players/")
    tap(admin, "link", name)


@pytest.mark.timeout(900)
def test_a_club_evening(tmp_path, devices):
    require(find_redis(), "Redis")
    with ClubServer(tmp_path) as server:
        visitor = server.visitor()
        assert visitor.get("/healthz").json()["layer"] == "redis"
        wait_until(lambda: visitor.get("/healthz").json()["layer_works"])

        admin = devices.open(server, **LAPTOP)
        link = wait_until(lambda: re.search(r"works once:\s+http://[^/]+(\S+)", server.output()))
        admin.goto(link[1])
        fill_in_and_send(admin, "Olga", "seven bells at midnight", "Become the admin")
        tap(admin, "link", "Leaderboard")
        expect(admin.get_by_text("No rated matches yet")).to_be_visible()

        phones = {name: devices.open(server) for name in NAMES}
        for name, phone in phones.items():
            join(phone, name)
        matches = [gather(phones, company) for company in COMPANIES]
        watchers = [watch(devices.open(server), company[0]) for company in COMPANIES]
        for tables, watcher in zip(matches, watchers, strict=True):
            assert sorted(table.seat for table in tables) == list(range(len(tables)))
            assert (watcher.seat, watcher.cards()) == (None, [])
            expect(tables[0].page.locator(".watching")).to_contain_text("1")

        play_side_by_side(server, matches)
        results = [places_at(tables[0]) for tables in matches]
        assert [sorted(places) for places in results] == [sorted(each) for each in COMPANIES]
        assert [places_at(watcher) for watcher in watchers] == results

        # The leaderboard has been open since before anyone joined.
        lines = admin.locator("#leaderboard tbody tr")
        expect(lines).to_have_count(len(NAMES))
        ranking = lines.locator("a.name").all_inner_texts()
        for places in results:
            assert ranking.index(places[0]) < ranking.index(places[-1])
        tap(admin, "link", "History")
        expect(admin.locator(".history-places")).to_have_count(len(COMPANIES))
        history = [
            row.locator("a").all_inner_texts() for row in admin.locator(".history-places").all()
        ]
        assert sorted(history, key=len) == results

        lobby = watchers[0].page
        tap(lobby, "link", "Back to the lobby")
        expect(lobby.locator("#online")).to_contain_text("Boris")
        open_player(admin, "Boris")
        admin.locator("#id_username").fill("Bořek")
        tap(admin, "button", "Rename")
        expect(lobby.locator("#online")).to_contain_text("Bořek")

        open_player(admin, "Hans")
        admin.once("dialog", lambda dialog: dialog.accept())
        tap(admin, "button", "Suspend")
        # His sockets close, and his page comes back as a visitor's.
        expect(phones["Hans"].get_by_role("link", name="Sign in")).to_be_visible()
        expect(phones["Greta"].get_by_text("Waiting for 1 more player.")).to_be_visible()

        admin.goto("/leaderboard/")
        expect(admin.locator("#leaderboard")).to_contain_text("Bořek")
        expect(admin.locator("#leaderboard")).not_to_contain_text("Boris")
        devices.close()
    assert "Traceback" not in server.output(), server.output()
