"""Live matches in Chromium, by touch and by keyboard."""

import re

import pytest
from playwright.sync_api import expect

from game.wording import card_name
from harness.browser import LAPTOP, scrolls_sideways
from harness.client import baseline_choice, play_on
from harness.table_page import TablePage, play_match
from tests.support.accessibility import serious_violations

SHORT_MATCH = 7  # A seed with which seat 0 makes every kind of move.


def test_a_whole_match_by_touch_with_a_spectator(server, devices, members):
    players = members(2)
    match = server.start_match(players, seed=SHORT_MATCH, clock_seconds=0)
    moving = devices.open(server, players[0], reduced_motion="no-preference")
    pages = moving, devices.open(server, players[1])
    tables = [TablePage.open(page, match) for page in pages]
    watcher = TablePage.open(devices.open(server, color_scheme="dark"), match)
    expect(tables[0].page.locator(".watching")).to_have_text("1 watching")

    play_match(tables, moves=5)
    watcher.wait_for_version(5)
    assert watcher.cards(".board *") == tables[0].cards(".pile .held") != []
    assert not serious_violations(watcher.page)

    moving.emulate_media(reduced_motion="reduce")
    play_match(tables)
    headlines = {table.result.locator(".headline").inner_text() for table in tables}
    assert headlines == {"You win!", "You are the Durak"}
    expect(tables[0].result.locator(".winner .rating-change")).to_contain_text("+")
    expect(watcher.result).to_contain_text("wins")
    assert watcher.page.locator(".moves li").count() == watcher.version
    assert not any(scrolls_sideways(table.page) for table in (*tables, watcher))
    assert not serious_violations(watcher.page)


def test_dudak_is_declared_by_touch_and_keyboard_and_its_pile_leaves(server, devices, members):
    players = members(3)
    match = server.start_match(players, seed=1, rules="dudak", clock_seconds=0)
    sockets = [player.open_match(match) for player in players]
    state = play_on(sockets, 5)
    assert baseline_choice(sockets[2].state) == "declare A"
    page = devices.open(server, players[2])
    page.clock.install()
    table, keys = TablePage.open(page, match), page.keyboard
    expect(page.locator(".game-name")).to_be_visible()
    expect(table.prompt).to_contain_text("declare a trump")
    starred = [card for card in table.cards() if card[0] != state["pile"][-1][0]]
    assert table.cards(".hand .declarable") == starred
    expect(page.get_by_role("button", name="if you declare its suit")).to_have_count(len(starred))

    table.tap_card(starred[-1])
    expect(page.get_by_role("radio", name="Bells")).to_be_checked()
    page.get_by_role("radio", name="Hearts").tap()
    expect(table.prompt).to_contain_text("whole match: hearts")
    assert not serious_violations(page)
    keys.press("Escape")
    expect(page.get_by_role("radio")).to_have_count(0)
    keys.press("d")
    expect(page.get_by_role("radio", name="Acorns")).to_be_focused()
    keys.press("ArrowRight")
    keys.press("p")
    table.wait_for_version(6)
    expect(page.get_by_role("log")).to_contain_text("declares a trump: leaves.")
    expect(page.get_by_role("button", name="Declare trump")).to_be_hidden()
    assert focused_card(page)
    assert table.cards(".hand .playable") == [card for card in starred if card[0] == "L"]

    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 5)
    state = sockets[2].at_version(6)
    while "cleared" not in state["history"][-1]:
        state = play_on(sockets, 1)
    for socket in sockets:
        socket.close()
    table.wait_for_version(state["version"])
    assert table.cards(".leaving .held") == state["history"][-1]["cleared"]
    expect(page.get_by_role("log")).to_contain_text("The pile leaves play")
    page.clock.run_for(2000)
    assert table.cards(".centre .held") == []
    expect(page.locator(".cleared-note")).to_contain_text("The pile leaves play")


def focused_card(page):
    return page.evaluate("document.activeElement.dataset.card")


def test_a_whole_match_by_keyboard_keeps_the_focus_and_announces_moves(server, devices, members):
    me, other = members(2)
    match = server.start_match([me, other], seed=SHORT_MATCH, clock_seconds=0)
    table = TablePage.open(devices.open(server, me, **LAPTOP), match)
    page, keys = table.page, table.page.keyboard
    for _ in range(8):
        if not focused_card(page):
            keys.press("Tab")

    with other.open_match(match) as socket:
        while (turn := table.turn) is not None:
            version = table.version
            assert focused_card(page) or not table.cards()
            if turn == 1:
                socket.move(baseline_choice(socket.at_version(version)))
            else:
                action, *cards = table.baseline_move().split()
                hand = table.cards()
                for card in cards:
                    distance = hand.index(card) - hand.index(focused_card(page))
                    for _ in range(abs(distance)):
                        keys.press("ArrowRight" if distance > 0 else "ArrowLeft")
                    keys.press("Enter")
                if not cards:
                    keys.press(action[0])
                keys.press("p")
            table.wait_for_version(version + 1)
            if version == 0:
                expect(page.get_by_role("log")).to_contain_text(f"leads: {card_name(cards[0])}")
    expect(page.locator(".headline")).to_be_focused()


def facing_a_card(server, devices, members, **options):
    """A page on turn that can beat the top card with some cards, and the leader's socket."""
    other, me = members(2)
    match = server.start_match([other, me], seed=2)
    socket = other.open_match(match)
    socket.move(baseline_choice(socket.state))
    return TablePage.open(devices.open(server, me, **options), match), socket


def test_choose_change_your_mind_and_a_double_tap_plays_once(server, devices, members):
    table, socket = facing_a_card(server, devices, members)
    page, (top,) = table.page, table.cards(".pile .held")
    beater = table.cards(".hand .playable")[0]
    weak, second, *_ = table.cards(".hand .dimmed")
    expect(page).to_have_title(re.compile("Your turn"))
    expect(page.get_by_role("button", name=f"{card_name(beater)}, can beat")).to_be_visible()

    table.tap_card(weak)
    expect(table.prompt).to_contain_text(card_name(weak))
    expect(table.prompt).to_contain_text(card_name(top))
    page.get_by_role("button", name="Reveal trump").tap()
    expect(table.prompt).to_contain_text("whole pile")
    page.get_by_role("button", name="Take 1 card").tap()
    assert table.cards(".pile .chosen") == [top]
    for card in (beater, weak, second):
        table.tap_card(card)
    assert table.cards(".pile .held") == [top, beater, second]
    assert table.version == 1
    assert not serious_violations(page)

    page.locator(".confirm").dblclick()
    table.wait_for_version(2)
    with socket:
        assert socket.at_version(2)["history"][1:] == [
            {"seat": 1, "move": f"beat {beater} {second}"}
        ]
    expect(table.prompt).to_contain_text("is to play")
    expect(page).not_to_have_title(re.compile("Your turn"))


def test_playing_without_confirming_still_asks_after_a_possible_slip(server, devices, members):
    table, socket = facing_a_card(server, devices, members)
    page = table.page
    option = page.get_by_role("checkbox", name="Play without confirming")
    page.get_by_role("button", name="Menu").tap()
    expect(option).not_to_be_checked()
    option.check()
    page.reload()
    page.locator(".my-turn").wait_for()
    page.evaluate("window.now = performance.now(); performance.now = () => now")

    def slowly(*taps):
        for tap in taps:
            page.evaluate("now += 1000")
            table.choose(tap)

    def assert_it_asks(label):
        expect(page.get_by_role("button", name=label, exact=True)).to_be_enabled()

    for weighty in ("reveal", "take"):
        slowly(weighty)
        assert_it_asks(f"Yes, {weighty}")
    _, first, second = table.baseline_move().split()
    slowly(f"beat {first}")
    expect(table.prompt).to_contain_text("played at once")
    slowly(f"beat {second}")
    with socket:
        assert socket.at_version(2)["history"][1]["move"] == f"beat {first} {second}"
        socket.move("take")
        table.wait_for_version(3)
        # The second half of a double tap lands on the next turn, and a slow tap follows it.
        _, first, second = table.baseline_move().split()
        page.evaluate("now += 400")
        table.tap_card(first)
        slowly(f"beat {second}")
        assert_it_asks("Play")
        slowly(f"beat {first}", f"beat {first} {second}")  # Afresh, but two taps in one instant.
        assert_it_asks("Play")
        slowly(f"beat {first}", f"beat {first}", f"beat {second}")
        assert socket.at_version(4)["history"][3]["move"] == f"beat {first} {second}"


def test_a_turn_sounds_and_vibrates_unless_muted(server, devices, members):
    table, socket = facing_a_card(server, devices, members, color_scheme="dark")
    page = table.page
    page.evaluate(
        """() => {
            window.calls = new Set();
            navigator.vibrate = () => calls.add("vibration");
            OscillatorNode.prototype.start = () => calls.add("sound");
            OscillatorNode.prototype.stop = () => {};
        }"""
    )

    def calls_of_the_next_turn():
        page.evaluate("calls.clear()")
        table.play("take")
        socket.move(baseline_choice(socket.at_version(table.version)))
        page.locator(".my-turn").wait_for()
        return page.evaluate("[...calls].sort()")

    with socket:
        assert calls_of_the_next_turn() == ["sound", "vibration"]
        page.get_by_role("button", name="Menu").tap()
        for switch in page.get_by_role("checkbox").all():
            switch.uncheck()
        assert not serious_violations(page)
        page.get_by_role("button", name="Close").tap()
        assert calls_of_the_next_turn() == []
    page.reload()
    page.locator(".my-turn").wait_for()
    expect(page.locator('[data-alert="sound"]')).not_to_be_checked()


def test_phrases_and_resigning_while_the_others_play_on(server, devices, members):
    players = members(3)
    match = server.start_match(players)
    table = TablePage.open(devices.open(server, players[0]), match)
    page = table.page
    expect(page.locator(".hold")).to_contain_text(players[1].name)
    expect(page.locator(".return-bar")).to_be_hidden()
    with players[1].open_match(match) as second, players[2].open_match(match) as third:
        expect(page.locator(".own .seat-clock")).to_have_text(re.compile(r"^\d:\d\d$"))
        page.get_by_role("button", name="Say something").tap()
        page.get_by_role("button", name="Good luck!").tap()
        assert second.next("phrase")["phrase"] == "good_luck"
        third.send(type="phrase", phrase="thanks")
        expect(page.get_by_role("log")).to_contain_text(f"{players[2].name}: Thanks!")

        for name in ("Menu", "Resign", "Keep playing"):
            page.get_by_role("button", name=name).tap()
        assert table.version == 0
        table.resign()
        expect(table.result).to_contain_text("The others are still playing")
        expect(table.result.get_by_role("link", name="Back to the lobby")).to_be_visible()
        second.at_version(1)
        play_on([second, third])
    expect(table.result.locator(".places li")).to_have_count(3)
    expect(table.result.get_by_role("link", name="Your costliest move")).to_be_visible()


def test_one_tap_takes_the_seat_back_and_an_abort_names_the_admin(server, devices, members):
    me, other, admin = members(3)
    match = server.start_match([me, other])
    table = TablePage.open(devices.open(server, me), match)
    with other.open_match(match):
        table.play_baseline()
        server.run("from game.matches.timekeeping import *; mark_away(match, 0)", match=match)
        table.page.get_by_role("button", name="Take your seat back").tap()
        expect(table.page.locator(".take-back")).to_be_hidden()
        expect(table.page.locator(".own .seat-note")).to_be_empty()
        server.run("abort_match(match, 'admin', by=admin)", match=match, admin=admin.player_id)
    expect(table.result).to_contain_text(f"Aborted by {admin.name}")


def test_the_connection_mark_tells_the_truth_and_a_move_outlasts_a_gap(server, devices, members):
    me, other = members(2)
    match = server.start_match([me, other])
    page, lines, wifi = devices.open(server, me), [], {"up": True}

    def carry(line):
        if wifi["up"]:
            lines.append(line)
            line.connect_to_server()

    page.route_web_socket("**/ws/matches/**", carry)
    table = TablePage.open(page, match)
    table.choose(move := table.baseline_move())
    mark = page.locator(".connection")
    expect(mark).to_have_attribute("data-connection", "open")
    wifi["up"] = False
    lines[-1].close()
    expect(mark).to_have_attribute("data-connection", "lost")
    expect(table.prompt).to_contain_text("No connection")
    page.locator(".confirm").tap()
    wifi["up"] = True
    page.evaluate("dispatchEvent(new Event('online'))")
    table.wait_for_version(1)
    assert table.cards(".pile .held") == move.split()[1:]
    expect(mark).to_have_attribute("data-connection", "open")


@pytest.mark.parametrize("half_open", [False, True])
def test_a_resignation_outlasts_a_gap(server, devices, members, half_open):
    players = members(2)
    match = server.start_match(players)
    with players[1].open_match(match) as other:
        other.until(lambda state: state["players"][1]["opened"])
    page, lines, wifi = devices.open(server, players[0]), [], {"up": True}

    def carry(line):
        if wifi["up"]:
            lines.append(line)
            onward = line.connect_to_server()
            line.on_message(lambda frame: wifi["up"] and onward.send(frame))

    page.route_web_socket("**/ws/matches/**", carry)
    table = TablePage.open(page, match)
    wifi["up"] = False
    if not half_open:
        lines[-1].close()
    for name in ("Menu", "Resign", "Yes, resign"):
        page.get_by_role("button", name=name).tap()
    if half_open:
        lines[-1].close()  # As the page would, on hearing nothing.
    expect(table.prompt).to_contain_text("it resigns as soon")
    wifi["up"] = True
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(table.result).to_contain_text("You are the Durak")


def test_only_a_practice_match_has_a_hint_and_it_can_be_played(server, devices, members):
    me, other, third = members(3)
    page = devices.open(server, me)
    table = TablePage.open(page, server.start_match([me, "easy"]))
    expect(page.locator(".opponents")).to_contain_text("Computer (easy)")
    page.get_by_role("button", name="Hint").tap()
    expect(table.prompt).to_have_text("The computer would play this.")
    page.locator(".confirm").tap()
    table.wait_for_version(1)
    rated = TablePage.open(devices.open(server, other), server.start_match([other, third]))
    expect(rated.page.get_by_role("button", name="Hint")).to_be_hidden()
