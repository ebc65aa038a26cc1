"""Browsers that are too old, what an iPhone allows, and pages that outlive an update."""

import pytest
from playwright.sync_api import expect

from harness.browser import LAPTOP
from harness.server import ClubServer
from harness.table_page import TablePage
from tests.support.odd_laptop import next_release, with_quirk

AS_IPHONE = """
    delete Navigator.prototype.vibrate;
    navigator.audioSession = { type: "auto" };
    window.AudioContext = class {
        state = "suspended";
        resume() {
            if (window.event?.type !== "touchend") return;
            this.state = "running";
            this.onstatechange();
        }
    };
"""


@pytest.mark.parametrize("lacks", ["Array.prototype.at", "window.HTMLDialogElement"])
def test_a_browser_that_is_too_old_is_told_so_in_its_language(server, devices, members, lacks):
    match = server.start_match(pair := members(2))
    page = devices.open(server, pair[0], locale="de")
    page.add_init_script(f"delete {lacks}")
    page.goto(f"/matches/{match}/")
    expect(page.locator("#too-old")).to_contain_text("zu alt", use_inner_text=True)
    expect(page.locator("#too-old")).to_be_visible()
    expect(page.locator(".connection")).to_be_hidden()
    expect(page.locator(".prompt")).to_be_hidden()
    page.close()
    devices.forgive("is not a function")


def test_the_wall_asks_more_of_a_browser_than_the_lobby_does(server, devices):
    page = devices.open(server, **LAPTOP)
    page.add_init_script("CSS.supports = () => false")
    page.goto("/")
    expect(page.locator("#too-old")).to_be_hidden()
    page.goto("/tv/")
    expect(page.get_by_role("alert")).to_contain_text("too old for the wall")


def test_an_iphone_is_asked_for_the_tap_that_sound_needs(server, devices, members):
    pair = members(2)
    page = devices.open(server, pair[1])
    page.add_init_script(AS_IPHONE)
    TablePage.open(page, server.start_match(pair))
    expect(page.get_by_role("button", name="Tap for sound")).to_be_visible()
    hint, pile = (page.locator(part).bounding_box() for part in (".sound-hint", ".pile"))
    assert hint["y"] + hint["height"] <= pile["y"]
    page.locator(".opponents").tap()
    expect(page.get_by_role("button", name="Tap for sound")).to_be_hidden()
    assert page.evaluate("navigator.audioSession.type") == "playback"
    page.get_by_role("button", name="Menu").tap()
    expect(page.locator("#menu fieldset label:visible")).to_have_text(["Play a sound"])


def test_a_laptop_is_not_offered_vibration(server, devices, members):
    pair = members(2)
    page = devices.open(server, pair[0], **LAPTOP)
    TablePage.open(page, server.start_match(pair))
    page.get_by_role("button", name="Menu").click()
    expect(page.locator("#menu fieldset label:visible")).to_have_text(
        ["Play a sound", "Change the tab’s title"]
    )
    assert "Your turn" in page.title()
    page.get_by_label("Change the tab’s title").uncheck()
    assert "Your turn" not in page.title()


def test_after_an_update_pages_reload_but_not_under_a_players_hands(tmp_path, devices):
    with ClubServer(tmp_path) as server:
        members = [server.member("Anna"), server.member("Bert")]
        match = server.start_match(members, clock_seconds=0)
        choosing, waiting = (TablePage.open(devices.open(server, m), match) for m in members)
        choosing.choose(move := choosing.baseline_move())
        typing = devices.open(server)
        typing.goto("/join/")
        typing.get_by_label("Name").fill("Half a na")
        server.kill()
        with_quirk(server, next_release).start()

        def release_of(page):
            return expect(page.locator('meta[name="release"][content^="99"]'))

        release_of(waiting.page).to_be_attached()
        for page in (choosing.page, typing):
            expect(page.locator('.connection[data-connection="open"]')).to_be_attached()
            page.evaluate("new Promise((resolve) => setTimeout(resolve, 1100))")  # Two looks.
            release_of(page).not_to_be_attached()
        assert choosing.cards(".hand .chosen") == move.split()[1:]
        choosing.tap(choosing.page.locator(".confirm"))
        release_of(choosing.page).to_be_attached()
        waiting.wait_for_version(1)
    devices.forgive("WebSocket", "ERR_")
