"""A phone sits at a table, and the matches come to it."""

import re
import subprocess
import sys
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from harness.client import baseline_choice
from harness.nights import live_match, open_night
from harness.server import ROOT, ClubServer
from harness.table_page import TablePage
from harness.waiting import wait_until
from tests.support.accessibility import serious_violations


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ClubServer(tmp_path_factory.mktemp("club"), own_clock=True) as running:
        yield running
    assert "Traceback" not in running.output(), running.output()


@pytest.fixture(scope="module")
def steward(server):
    return server.member("Stella", is_staff=True)


def count_loads_and_sockets(page):
    seen = []
    page.on("request", lambda each: each.is_navigation_request() and seen.append(each.url))
    page.on("websocket", lambda each: seen.append(each.url))
    return seen


def resign(member, match):
    with member.open_match(match) as socket:
        socket.move("resign")


def test_one_page_and_one_socket_last_from_check_in_to_the_podium(server, steward, devices):
    anna, bert = server.member("Anna"), server.member("Bert")
    night = open_night(server, steward, [bert], automatic=False)
    page = devices.open(server, anna)
    page.goto("/")
    page.get_by_role("button", name="Check in").tap()
    expect(page.get_by_text("Your cards come here")).to_be_visible()
    expect(page.locator('.site-bar [data-connection="open"]')).to_be_attached()
    assert not serious_violations(page)
    seen, matches = count_loads_and_sockets(page), []

    for number in (1, 2):
        steward.post(f"/organiser/night/{night}/start/", round=number)
        for deal in (1, 2):
            matches.append(match := live_match(server, 2))
            expect(page).to_have_url(f"/matches/{match}/")
            heading = page.get_by_role("heading", level=1)
            expect(heading).to_have_text(f"Table 1 Round {number} · Deal {deal} of 2")
            table = TablePage(page)
            expect(table.result).to_be_hidden()
            expect(table.prompt).to_be_focused()
            assert len(table.cards()) == 15 and not table.cards(".chosen")
            if table.turn == table.seat:
                table.choose(table.baseline_move())  # It must not outlast this match.
            resign(bert, match)
        expect(page.locator(".round-over")).to_be_visible()
        expect(page.locator(".night-standings .mine")).to_contain_text(f"{12 * number}")
    expect(page.get_by_role("list", name="Podium")).to_contain_text("Anna")
    assert seen == []

    page.go_back()
    expect(page.locator(".replay")).to_be_visible()
    expect(page).to_have_url(f"/matches/{matches[-2]}/")


def test_a_rematch_comes_to_players_and_spectators_without_a_page_load(server, devices):
    host, guest = server.member("Cyril"), server.member("Dora")
    table = host.post("/tables/new/", seats=2).headers["Location"]
    pages = [devices.open(server, each) for each in (host, None)]
    for page in pages:
        page.goto(table)
        expect(page.locator('.site-bar [data-connection="open"]')).to_be_attached()
    seen = [count_loads_and_sockets(page) for page in pages]
    for is_rematch in (False, True):
        guest.post(f"{table}sit/")
        if is_rematch:
            pages[0].get_by_role("button", name="Accept the rematch").tap()
        match = live_match(server, 2)
        for page in pages:
            expect(page).to_have_url(f"/matches/{match}/")
            expect(page.get_by_role("heading", level=1)).to_have_text("Cyril’s table Rated")
        assert [TablePage(page).seat is None for page in pages] == [False, True]
        resign(guest, match)
    assert seen == [[], []]


def test_a_reload_between_deals_waits_for_the_next_match(server, steward, devices):
    pair = [server.member("Gita"), server.member("Hugo")]
    night = open_night(server, steward, pair, automatic=False)
    steward.post(f"/organiser/night/{night}/start/", round=1)
    first = live_match(server, 2)
    player, follower = (TablePage.open(devices.open(server, who), first) for who in (pair[0], None))

    def reload(table):
        expect(table.result).to_be_visible()
        table.page.reload()
        expect(table.page.locator('.room .board[data-status="finished"] .result')).to_be_visible()

    steward.post("/organiser/clocks/pause/")
    resign(pair[1], first)
    reload(player)
    reload(follower)
    steward.post("/organiser/clocks/restart/")
    second = live_match(server, 2)
    for table in (player, follower):
        expect(table.page).to_have_url(f"/matches/{second}/")
    follower.page.go_back()
    expect(follower.page.locator(".replay")).to_be_visible()

    resign(pair[1], second)
    server.wait_until(lambda: "Start round 2" in steward.get("/organiser/night/").text)
    reload(player)
    steward.post(f"/organiser/night/{night}/end/")


def test_a_program_follows_a_table_from_deal_to_deal_even_after_a_gap(server):
    pair, visitor = [server.member("Ida"), server.member("Jonas")], server.visitor()
    table = pair[0].post("/tables/new/", seats=2).headers["Location"]

    def deal():
        for member in pair:
            member.post(f"{table}sit/")
        return live_match(server, 2)

    matches = [deal()]
    with visitor.open_match(matches[0]) as socket:
        for _ in range(3):
            resign(pair[0], matches[-1])
            matches.append(deal())
            told = socket.next("next")
            assert (told["after"], told["match"], told["plays"]) == (*matches[-2:], False)
            socket.send(type="open", match=told["match"])
            socket.next("state", lambda state: state["match"] == matches[-1])
    for earlier in (matches[0], matches[2]):
        with visitor.open_match(earlier) as late:
            told = late.next("next")
            assert (told["after"], told["match"]) == (earlier, matches[-1])
    resign(pair[0], matches[-1])


@pytest.mark.parametrize("lost", ["**/static/**", "**/choice.js", "**/deck.svg", "**/catalogue/**"])
def test_a_page_whose_files_did_not_come_recovers_by_itself(server, devices, lost):
    member = server.member(f"Loses {lost}")
    match = server.start_match([member, "easy"], clock_seconds=0)
    page = devices.open(server, member)
    page.route(lost, lambda route: route.abort("internetdisconnected"))
    with page.expect_request(lambda request: request.method == "HEAD"):
        page.goto(f"/matches/{match}/")
    with page.expect_navigation():
        page.unroute(lost)
    assert len(TablePage(page).cards()) == 15
    resign(member, match)
    devices.forgive("ERR_INTERNET_DISCONNECTED", "is not defined")


def test_next_is_sent_on_connecting_and_also_when_the_message_was_lost(server):
    pair = [server.member("Emil"), server.member("Fanny")]
    with ExitStack() as stack:
        early = stack.enter_context(pair[0].socket("/ws/site/"))
        early.next("pong")
        match = server.run(
            """
            from unittest.mock import patch
            with patch("game.runtime.bus.bus.publish"):
                result = start_match(players).pk
            """,
            players=[member.player_id for member in pair],
        )
        late = stack.enter_context(pair[1].socket("/ws/site/"))
        for socket in (early, late):
            told = socket.next("next")
            assert (told["match"], told["plays"], told["opened"]) == (match, True, False)
        late.send(type="open", match=10**9)
        assert late.next("refused")["code"] == "no_such_match"
        for socket in (early, late):
            socket.send(type="open", match=match)
            assert socket.next("state")["match"] == match
        assert early.move(baseline_choice(early.state))["version"] == 1
        late.move("resign")


def test_the_example_client_plays_a_whole_night(server, steward):
    code = re.search(r"```python\n(.*?)```", (ROOT / "docs/protocol.md").read_text("utf-8"), re.S)[
        1
    ]
    server.member("Program", password="acorns")
    person = server.member("Person")
    night = open_night(server, steward, [person], rounds_planned=2, full_rotation=False)
    command = [sys.executable, "-c", code, server.url, "Program", "acorns"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as program:
        try:
            wait_until(lambda: "Program" in steward.get(f"/nights/{night}/").text)
            for number in (1, 2):
                wait_until(
                    lambda n=number: f"Start round {n}" in steward.get("/organiser/night/").text
                )
                steward.post(f"/organiser/night/{night}/start/", round=number)
                with person.open_match(match := live_match(server, 2)) as socket:
                    while socket.until(lambda state: state["legal"] or state["turn"] is None)[
                        "legal"
                    ]:
                        socket.move(baseline_choice(socket.state))
                assert program.stdout.readline().startswith(f"Match {match}: place ")
            wait_until(lambda: "Podium" in steward.get(f"/nights/{night}/").text)
        finally:
            program.kill()
