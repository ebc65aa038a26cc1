"""Everything is in sight and in reach on every screen, and the page is light."""

import json
import re

from playwright.sync_api import expect

from game.wording import card_name
from harness.browser import PHONE
from harness.client import baseline_choice, play_on
from harness.table_page import TablePage
from harness.text_fit import misfits
from tests.support.accessibility import serious_violations

SCREENS = [(360, 640), (640, 360), (768, 1024), (1280, 720)]
THUMB = 40
LONG_PILE_SEED = 4

# The cards whose corner, `side` pixels square, is covered or off the screen.
OUT_OF_REACH = """([selector, side]) => [...document.querySelectorAll(selector)].filter((card) => {
    const {left, top, width} = card.getBoundingClientRect();
    const [across, down] = side ? [side, side] : [width * 0.37, width * 0.66];
    return [[1, 1], [across - 1, 1], [1, down - 1], [across - 1, down - 1]].some(
        ([x, y]) => document.elementFromPoint(left + x, top + y) !== card);
}).map((card) => card.dataset.card)"""

OUT_OF_SIGHT = """() => [...document.querySelectorAll(
        ".plate, .known span, .held, .actions, .prompt")]
    .filter((part) => {
        const {left, top, right, bottom} = part.getBoundingClientRect();
        return left < 0 || top < 0 || right > innerWidth + 1 || bottom > innerHeight + 1;
    }).map((part) => part.className)"""

PILE_SHIFT_BY_A_CLOCK = """() => {
    const pileTop = () => document.querySelector(".pile").getBoundingClientRect().top;
    const before = pileTop();
    document.querySelector(".opponents .seat-clock").textContent = "00:00:00";
    return pileTop() - before;
}"""

SMALLEST_RANK = """(cards) => Math.min(
    ...cards.map((card) => card.querySelector(".rank").getBoundingClientRect().height))"""

DECK_IS_DRAWN = "() => document.querySelector('.pile use').getBBox().width"
SETTLED = "async () => { for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame); }"


def assert_it_fits(page):
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(SETTLED)
        size = page.evaluate("[document.body.scrollWidth, document.documentElement.scrollHeight]")
        assert size == [width, height]
        assert page.evaluate(OUT_OF_SIGHT) == [], (width, height)
        assert page.evaluate(OUT_OF_REACH, [".hand .held", THUMB]) == [], (width, height)
        assert page.evaluate(OUT_OF_REACH, [".pile [data-card]", 0]) == [], (width, height)


def switch_to_large_text(page):
    page.set_viewport_size(PHONE["viewport"])
    page.get_by_role("button", name="Menu").tap()
    with page.expect_response("**/account/large-text/") as saved:
        page.get_by_label("Large cards and text").check()
    assert saved.value.json() == {"large_text": True}
    page.keyboard.press("Escape")
    page.evaluate(SETTLED)
    assert misfits(page) == []


def play_until_the_pile_has(count, sockets):
    while len((state := play_on(sockets, 1))["pile"]) < count:
        assert state["turn"] is not None
    return state


def test_31_cards_can_each_be_hit_with_a_thumb(server, devices, members):
    other, me = members(2)
    match = server.start_match([other, me])
    with other.open_match(match) as leader, me.open_match(match) as taker:
        for turn in range(15):
            leader.at_version(taker.state["version"])
            taker.at_version(leader.move(f"lead {leader.state['hand'][0]}")["version"])
            if turn == 0:
                taker.move("reveal")
            taker.move("take")
    table = TablePage.open(devices.open(server, me), match)
    assert len(table.cards()) == 31
    assert len(table.cards(".hand .trump")) >= 7
    assert_it_fits(table.page)

    switch_to_large_text(table.page)
    assert table.page.locator(".hand .held").evaluate_all(SMALLEST_RANK) >= 22
    expect(table.prompt).to_have_css("font-size", "18px")
    assert_it_fits(table.page)


def test_a_large_known_hand_shows_whole_among_four_and_is_spoken(server, devices, members):
    players = members(4)
    match = server.start_match(players)
    sockets = [player.open_match(match) for player in players]
    state = sockets[0].state
    while len(state["known"][3]) < 16:  # The last seat gathers the piles.
        socket = sockets[state["turn"]]
        state = socket.at_version(state["version"])
        wanted = [move for move in ("reveal", "take") if move in state["legal"]]
        state = socket.move(wanted[0] if state["turn"] == 3 else baseline_choice(state))
    for socket in sockets:
        socket.close()
    seat = max(range(3), key=lambda each: len(state["known"][each]))
    page = devices.open(server, players[seat])
    TablePage.open(page, match)
    spoken = ", ".join(card_name(card) for card in state["known"][3])
    strips = page.locator('.seat[data-seat="3"]').get_by_role("list").get_by_role("img").all()
    assert ", ".join(strip.get_attribute("aria-label") for strip in strips) == spoken
    assert page.get_by_role("button", name="known to all").count() == len(state["known"][seat]) > 0
    page.keyboard.press("k")
    unknown = state["counts"][3] - len(state["known"][3])
    expect(page.get_by_role("log")).to_contain_text(f"{spoken}, {unknown} unknown.")
    assert not serious_violations(page)
    assert_it_fits(page)
    switch_to_large_text(page)
    assert_it_fits(page)


def test_every_card_of_a_long_pile_shows_among_four_long_names(server, devices, members):
    players = members(4)
    match = server.start_match(players, seed=LONG_PILE_SEED)
    sockets = [player.open_match(match) for player in players]
    state = play_until_the_pile_has(25, sockets)
    for socket in sockets:
        socket.close()
    page = devices.open(server, players[state["turn"]])
    assert TablePage.open(page, match).cards(".pile .held") == state["pile"]
    assert_it_fits(page)

    page.set_viewport_size(PHONE["viewport"])
    assert page.evaluate(PILE_SHIFT_BY_A_CLOCK) == 0
    switch_to_large_text(page)
    assert_it_fits(page)


def test_the_smallest_phone_shows_the_pile_and_the_host_while_it_waits(server, devices):
    names = ["Maximiliane Wolkenstein-Eichel", "Bohuslava Žaludová-Kulhánkovic", "Přemysl Svršek"]
    host, *guests = server.members(names)
    table = host.post("/tables/new/", seats=3).headers["location"]
    for guest in guests:
        guest.post(f"{table}sit/")
    match = server.run("result = current_match(id).pk", id=host.player_id)
    page = devices.open(server, host, locale="de")
    page.set_viewport_size({"width": 320, "height": 568})
    TablePage.open(page, match)
    expect(page.locator(".latecomers")).to_be_visible()
    page.evaluate(SETTLED)
    assert page.locator(".pile").bounding_box()["height"] >= 52
    assert misfits(page) == []
    title = page.locator("#where [aria-hidden]")
    expect(title).to_have_text(re.compile("^(Maximiliane|M. Eichel)$"))
    page.set_viewport_size({"width": 640, "height": 360})
    expect(title).to_have_text(re.compile("^Tisch von Maximiliane"))


def test_a_move_restyles_its_own_cards_and_not_the_whole_pile(server, chromium, devices, members):
    players = members(4)
    match = server.start_match(players, seed=LONG_PILE_SEED)
    sockets = [player.open_match(match) for player in players]
    mover = players[play_until_the_pile_has(19, sockets)["turn"]]
    table = TablePage.open(devices.open(server, mover), match)
    table.page.wait_for_function(DECK_IS_DRAWN)
    chromium.start_tracing(page=table.page, categories=["devtools.timeline"])
    table.wait_for_version(play_until_the_pile_has(25, sockets)["version"])
    events = json.loads(chromium.stop_tracing())["traceEvents"]
    for socket in sockets:
        socket.close()
    restyles = [event["args"] for event in events if event["name"] == "UpdateLayoutTree"]
    # A card is drawn with up to 300 elements.
    assert 0 < max(each.get("elementCount", 0) for each in restyles) < 1000


def test_a_first_visit_is_under_200_kb_and_a_return_visit_only_the_html(server, devices, members):
    players = members(2)
    match = server.start_match(players)
    page = devices.open(server, players[0])

    def transferred():
        page.goto("about:blank")
        TablePage.open(page, match)
        page.wait_for_function("() => performance.getEntries().some((e) => /deck/.test(e.name))")
        entries = page.evaluate("performance.getEntries().map((entry) => entry.toJSON())")
        return [entry for entry in entries if entry.get("transferSize")]

    assert 30_000 < sum(entry["transferSize"] for entry in transferred()) < 100_000
    told = []
    page.on("websocket", lambda line: line.on("framereceived", told.append))
    with page.expect_websocket(lambda line: line.url.endswith(f"/ws/matches/{match}/")):
        again = transferred()
    assert [entry["entryType"] for entry in again] == ["navigation"]
    # Frames keep their order, so any call to fetch a live region would come before this one.
    with page.expect_response("**/table/**"):
        server.run("from game.runtime import news; news.changed('club')")
    frames = map(json.loads, told)
    assert [frame["topics"] for frame in frames if frame["type"] == "changed"] == [["club"]]
