"""What comes over a live table: dialogs, the pause notice, and moving cards."""

import pytest
from playwright.sync_api import expect

from harness.browser import LAPTOP
from harness.table_page import TablePage
from tests.support.accessibility import serious_violations
from tests.support.markup import one_line

CUT = """(all) => all.filter(
    (each) => each.scrollWidth > each.clientWidth || each.scrollHeight > each.clientHeight + 4
).map((each) => each.textContent)"""
COUNT_ANIMATIONS = """
    window.animations = 0;
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...given) {
        window.animations++;
        return animate.apply(this, given);
    };
"""


def test_each_dialog_fits_is_accessible_and_closes_without_a_move(server, devices, members):
    players = members(2)
    page = devices.open(server, players[0], locale="de-DE")
    table = TablePage.open(page, match := server.start_match(players))
    players[1].open_match(match).close()
    for openers, scheme in (
        (["phrases"], "light"),
        (["menu"], "dark"),
        (["menu", "resign"], "dark"),
    ):
        page.emulate_media(color_scheme=scheme)
        for name in openers:
            page.locator(f'[data-opens="{name}"]').tap()
        expect(page.locator(f"#{openers[-1]}")).to_be_in_viewport(ratio=1)
        assert not serious_violations(page)
        page.keyboard.press("Escape")
        expect(page.locator("dialog[open]")).to_have_count(0)
    assert (table.version, table.turn) == (0, 0)


def test_a_pause_is_shown_and_play_goes_on(server, devices, members):
    me, other = members(2)
    admin = server.member("Admin", is_staff=True, is_superuser=True)
    match = server.start_match([me, other])
    table = TablePage.open(devices.open(server, me), match)
    notice = table.page.locator(".hold")
    with other.open_match(match):
        admin.post("/organiser/clocks/pause/")
        try:
            expect(notice).to_contain_text("paused the clocks")
            table.play_baseline()
        finally:
            admin.post("/organiser/clocks/restart/")
        expect(notice).to_be_empty()


@pytest.mark.parametrize(("preference", "moving"), [("reduce", False), ("no-preference", True)])
def test_cards_fly_unless_motion_is_reduced(server, devices, members, preference, moving):
    players = members(2)
    page = devices.open(server, players[0], reduced_motion=preference)
    page.add_init_script(COUNT_ANIMATIONS)
    TablePage.open(page, server.start_match(players)).play_baseline()
    assert page.evaluate("animations + document.getAnimations().length > 0") == moving


def test_computer_players_of_one_level_are_numbered(server, devices, members):
    [me] = members(1)
    match = server.start_match([me, "easy", "normal", "easy"])
    names = ["Computer (easy) 1", "Computer (normal)", "Computer (easy) 2"]
    table = TablePage.open(devices.open(server, me), match)
    expect(table.page.locator(".opponents .seat-name .truncate")).to_contain_text(names)
    expect(table.page.locator(".opponents .seat-name span[aria-hidden]")).to_have_text(
        ["easy 1", "normal", "easy 2"]
    )
    table.page.set_viewport_size(LAPTOP["viewport"])
    table.play_baseline()
    expect(table.page.locator(".move b", has_text=names[0]).first).to_be_visible()
    assert (
        table.page.locator(".seat-name .truncate, .move b", has_text="easy").evaluate_all(CUT) == []
    )
    pages = [me.get(path).text for path in ("/", "/tv/")]
    server.run("abort_match(match, 'admin')", match=match)
    pages += [me.get(path).text for path in (f"/matches/{match}/outcome/", "/history/")]
    for html in pages:
        assert all(f"{name}<" in one_line(html) for name in names)
