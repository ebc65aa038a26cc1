"""The replay, the review and the guided hand in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from harness.browser import LAPTOP, scrolls_sideways
from harness.client import play_on
from harness.nights import open_night
from harness.table_page import TablePage
from tests.support.accessibility import serious_violations


@pytest.fixture
def finished(server, members):
    """A match of three that is over, and its replay's positions."""
    players = members(3)
    match = server.start_match(players, seed=1)
    sockets = [player.open_match(match) for player in players]
    play_on(sockets)
    for socket in sockets:
        socket.close()
    return match, players[0].get(f"/matches/{match}/replay.json").json()["positions"]


def test_step_scrub_autoplay_link_and_viewpoint(server, devices, finished):
    match, positions = finished
    page = devices.open(server, **LAPTOP)
    page.goto(f"/matches/{match}/?move=3")
    table = TablePage(page)
    assert table.cards(".pile .held") == positions[3]["pile"]
    assert table.cards('[data-seat="1"] .open .held') == positions[3]["hands"][1]

    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile(r"move=4$"))
    page.get_by_role("button", name="Previous move").click()
    assert table.version == 3
    page.get_by_role("slider").fill("6")
    page.get_by_role("combobox").select_option("2")
    assert table.cards(".board *") == positions[6]["pile"] + positions[6]["hands"][2]
    expect(page.locator(".secret")).to_have_count(0)

    page.locator(".moves a").nth(-2).click()
    assert table.version == len(positions) - 2
    page.get_by_role("button", name="Play by itself").click()
    table.wait_for_version(len(positions) - 1)
    assert not serious_violations(page)


def test_one_tap_leads_to_the_review_and_the_next_deal_leads_away(server, devices, members):
    players = members(2)
    open_night(server, server.member("Olga", is_staff=True, is_superuser=True), players)
    match = server.start_match(players)
    page = devices.open(server, players[0])
    TablePage.open(page, match)
    with players[0].open_match(match) as first, players[1].open_match(match) as second:
        play_on([first, second], 2)
        second.move("resign")
    page.get_by_role("link", name="Your costliest move").tap()
    expect(page.locator(".chart polyline")).to_have_count(2)
    expect(page.locator(".review-status")).to_be_in_viewport()
    expect(page.locator(".findings")).to_contain_text("estimates")
    page.get_by_role("button", name="To the end").tap()
    expect(page.locator(".legend b")).to_have_text(["100%", "0%"])

    # The replay's scripts must not live on at the next table.
    page.evaluate("window.isReplay = true")
    page.wait_for_url(f"**/matches/{server.start_match(players)}/")
    expect(page.locator(".room .hand .held").first).to_be_visible()
    assert not page.evaluate("window.isReplay")

    server.run(
        """
        from game.review.models import Review
        Review.objects.filter(pk=match).update(chances=[[0.925, 0.075]] * 4)
        resign_player(player)
        """,
        match=match,
        player=players[0].player_id,
    )
    page.goto(f"/matches/{match}/?move=1")
    expect(page.locator(".legend b")).to_have_text(["93%", "7%"])
    expect(page.locator(".transport")).to_be_in_viewport()


def test_the_readers_costliest_move_leads_and_can_be_tried_again(server, devices, members):
    players = members(3)
    match = server.start_match(players, seed=1)
    sockets = [player.open_match(match) for player in players]
    history = play_on(sockets)["history"]
    for socket in sockets:
        socket.close()
    positions = players[0].get(f"/matches/{match}/replay.json").json()["positions"]
    better, other = positions[0]["hands"][0][-1], positions[0]["hands"][0][-2]
    # What the search marks is tested with the search; here its answer is given.
    mistakes = [
        {"index": 0, "seat": 0, "played": history[0]["move"], "better": f"lead {better}"},
        {"index": 1, "seat": 1, "played": history[1]["move"], "better": "take"},
    ]
    server.run(
        """
        from game.review.exercises import hand_out
        from game.review.models import Review
        hand_out(Review.objects.create(match_id=match, status="done", positions=1, **findings))
        """,
        match=match,
        findings={
            "chances": [[0.5, 0.5, 0.5]] * len(positions),
            "mistakes": [mistakes[0] | {"cost": 0.2}, mistakes[1] | {"cost": 0.4}],
        },
    )
    page = devices.open(server, players[0], color_scheme="dark")
    page.goto(f"/matches/{match}/")
    table, own = TablePage(page), page.locator(".own-mistake")
    expect(page.locator(".mistake b")).to_contain_text(["Move 1", "Move 2"])
    expect(own).to_contain_text("20%")
    expect(page.locator(".legend b")).to_have_text(["2.0"] * 3)
    page.get_by_role("combobox").select_option("2")
    own.get_by_role("button", name="Show the best move").tap()
    expect(page.get_by_role("combobox")).to_have_value("0")
    assert table.version == 0
    assert table.cards(".hand .chosen") == table.cards(".pile .landing") == [better]
    assert table.cards(".opponents .held") == []
    expect(page.locator(".moves li").first).to_contain_text("mistake")
    assert not scrolls_sideways(page)
    assert not serious_violations(page)

    own.get_by_role("link", name="Try again").tap()
    expect(page.get_by_text("This is what you saw.")).to_be_visible()
    table = TablePage(page)
    assert sorted(table.cards()) == sorted(positions[0]["hands"][0])

    def attempt(move):
        table.choose(move)
        page.locator(".confirm").tap()
        expect(page.locator("#verdict")).to_be_focused()

    attempt(history[0]["move"])
    expect(page.locator("#verdict")).to_have_text("That is the move from the match.")
    expect(page.locator(".verdict .better")).to_be_hidden()
    assert not serious_violations(page)
    page.get_by_role("button", name="Show the best move").tap()
    expect(table.prompt).to_contain_text("Better:")
    assert table.cards(".hand .chosen") == [better]
    attempt(f"lead {other}")
    expect(page.locator(".verdict .tried")).to_contain_text("%")
    page.get_by_role("button", name="Try another move").tap()
    page.route("**/verdict.json?*", lambda busy: busy.fulfill(status=503), times=1)
    attempt(f"lead {better}")
    expect(page.locator("#verdict")).to_have_text("That is the best move!")
    expect(page.locator(".verdict")).to_contain_text("does not count as solved")
    devices.forgive("status of 503")

    page.get_by_role("link", name="Back to the review").last.tap()
    expect(own).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="My mistakes").tap()
    page.get_by_role("link", name="Answer seen 1").tap()
    expect(page.get_by_role("link", name=f"Match {match}, move 1")).to_be_visible()
    assert not scrolls_sideways(page)
    assert not serious_violations(page)


def test_a_visitor_wins_the_guided_hand_by_tapping_what_stands_out(server, devices):
    page = devices.open(server)
    page.set_viewport_size({"width": 320, "height": 540})  # The smallest phone, less a notice.
    page.clock.install()
    page.goto("/learn/")
    table = TablePage(page)
    table.tap_card("LK")
    expect(table.prompt).to_contain_text("The rules allow that")
    assert not serious_violations(page)
    for step in range(1, 8):
        page.clock.fast_forward(2000)  # The teacher's pause.
        expect(page.locator(".lesson h2")).to_contain_text(f"{step}.")
        if step == 4:
            hand = table.cards()
            page.reload()
            expect(page.locator(".lesson h2")).to_contain_text("4.")
            assert table.cards() == hand
        expect(page.locator(".actions")).to_be_in_viewport(ratio=1)
        version = table.version
        for _ in range(2):
            if playable := table.cards(".hand .playable:not(.chosen)"):
                table.tap_card(playable[0])
        if not table.cards(".hand .chosen"):
            page.locator(".wanted").tap()
        page.locator(".confirm").tap()
        table.wait_for_version(version + 1)
    expect(page.get_by_role("heading", name="You win!")).to_be_focused()
    expect(page.get_by_role("link", name="Join and play")).to_be_visible()
    page.goto("/learn/?move=nonsense")
    expect(page.locator(".lesson h2")).to_contain_text("1.")
