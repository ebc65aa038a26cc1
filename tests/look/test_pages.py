"""The shell, the rules, an error page and the admin, in a real browser."""

import pytest
from playwright.sync_api import expect

from harness.browser import scrolls_sideways
from harness.text_fit import misfits
from tests.support.accessibility import assert_usable_in_both_themes

PAPER, NIGHT = "rgb(243, 236, 219)", "rgb(18, 27, 24)"


@pytest.fixture(scope="module")
def admin(server):
    return server.member("W" * 30, is_staff=True, is_superuser=True)


def test_pages_are_accessible_and_fit_a_phone(server, devices, admin):
    page = devices.open(server, admin, locale="de")
    for address in ("/rules/", "/nowhere/", "/admin/", "/organiser/wall/"):
        page.goto(address)
        assert_usable_in_both_themes(page)
    devices.forgive("/nowhere/")


def test_pages_fit_a_phone_with_their_text_doubled(server, devices, admin):
    server.run("record_result({a: 1, b: 2})", a=admin.player_id, b=server.member("Bo").player_id)
    page = devices.open(server, admin, locale="de")
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    for address in ("/", "/rules/", "/leaderboard/?period=all", "/organiser/players/"):
        page.goto(address)
        expect(page.locator("body")).to_have_css("font-size", "32px")
        assert (misfits(page), scrolls_sideways(page)) == ([], False), address
    page.locator("h1").evaluate("(h1) => (h1.style = 'height: 9px; overflow: hidden')")
    assert misfits(page) == ["“Personen” (h1.) is cut off"]


def test_the_rules_draw_their_cards_and_mark_the_four_rulings(server, devices):
    page = devices.open(server)
    page.goto("/rules/")
    page.wait_for_function(
        "() => [...document.querySelectorAll('main use')].every(use => use.getBBox().width > 0)"
    )
    expect(page.get_by_role("img", name="Unter of hearts").first).to_be_visible()
    expect(page.get_by_text("Club ruling", exact=True)).to_have_count(4)


def test_a_chosen_theme_overrides_the_device_here_and_in_the_admin(server, devices, admin):
    page = devices.open(server, admin, color_scheme="dark")
    page.goto("/rules/")
    expect(page.locator("body")).to_have_css("background-color", NIGHT)
    page.get_by_role("button", name="Light").tap()
    expect(page.locator("body")).to_have_css("background-color", PAPER)
    page.goto("/admin/")
    expect(page.locator("#content-related")).to_have_css("background-color", PAPER)
    page.goto("/rules/")
    page.get_by_role("button", name="Automatic").tap()
    expect(page.locator("body")).to_have_css("background-color", NIGHT)


def test_the_account_menu_closes_on_a_tap_elsewhere(server, devices, admin):
    page = devices.open(server, admin)
    page.goto("/rules/")
    page.locator(".site-menu summary").tap()
    expect(page.get_by_role("link", name="Organiser")).to_be_visible()
    page.touchscreen.tap(20, 600)
    expect(page.get_by_role("link", name="Organiser")).to_be_hidden()
