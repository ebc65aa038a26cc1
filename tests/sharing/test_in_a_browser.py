"""On plain HTTP, where a browser has no clipboard API and no Web Share."""

import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from harness.browser import scrolls_sideways
from tests.support.accessibility import serious_violations

NAMES = ["W" * 30, "<b>Řehoř</b> 🃏", "שרה", "Anna"]
FELT, PAPER, BRASS = (26, 77, 62), (255, 251, 241), (230, 187, 92)


@pytest.fixture(scope="module")
def night(server):
    return server.run(
        """
        from club.site.models import Club
        from game.runtime.locking import exclusive
        from tests.standings.nights import play_night
        Club.objects.create(name="W" * 40)
        players = [Player.objects.create_user(name) for name in names]
        with exclusive():  # Or the server ends the night first.
            result = play_night(players, name="W" * 40).get_absolute_url()
        """,
        names=NAMES,
    )


def saved(page, label, folder):
    with page.expect_download() as download:
        page.get_by_role("link", name=label).tap()
    file = folder / download.value.suggested_filename
    download.value.save_as(file)
    return file


def test_a_visitor_takes_the_standings_home_in_three_ways(server, devices, night, tmp_path):
    page = devices.open(server)
    page.goto(night)
    page.get_by_role("link", name="Share").tap()
    expect(page.locator("#save-picture")).to_have_attribute("href", re.compile("^blob:"))
    assert page.evaluate("[navigator.clipboard, navigator.share]") == [None, None]
    assert not scrolls_sideways(page)
    assert not serious_violations(page)

    picture = Image.open(saved(page, "Save the picture", tmp_path)).convert("RGB")
    assert {FELT, PAPER, BRASS} <= {colour for _, colour in picture.getcolors(2**24)}
    # The longest title and name stay inside the frame, and clear of the figures.
    assert picture.crop((20, 20, 70, 280)).getcolors() == [(50 * 260, FELT)]
    assert picture.crop((630, 364, 690, 430)).getcolors() == [(60 * 66, PAPER)]

    page.get_by_role("button", name="Copy the text").tap()
    expect(page.locator("#copied")).to_contain_text("Copied")
    file = saved(page, "Save the page", tmp_path)
    page.set_content("<textarea></textarea>")
    page.locator("textarea").press("ControlOrMeta+v")
    assert f"1. {NAMES[0]} – 12\n2. {NAMES[1]} – 8\n" in page.locator("textarea").input_value()

    away = devices.open(server, offline=True)
    away.set_content(file.read_text("utf-8"))
    expect(away.get_by_role("rowheader")).to_have_text(NAMES)
    assert not scrolls_sideways(away)
    assert not serious_violations(away)


def test_each_diploma_prints_on_one_sheet(server, devices, night):
    page = devices.open(server, locale="de")
    page.goto(f"{night}diplomas/?for=all")
    assert not scrolls_sideways(page)
    assert not serious_violations(page)
    assert page.evaluate(
        "[...document.querySelectorAll('.diploma')].map(d => d.scrollHeight <= d.clientHeight)"
    ) == [True] * len(NAMES)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == len(NAMES)


def test_a_long_league_prints_every_night(server, devices):
    league = server.run(
        """
        from datetime import timedelta
        from django.utils import timezone
        from club.results.totals import Finisher, SaveTotals
        from tests.standings.results import agreeing, players, start_season
        league, pair = start_season("League", 5), players("Jan", "Eva")
        for ago in range(1, 21):
            finishers = [Finisher(player, place, None) for place, player in enumerate(pair, 1)]
            agreeing(SaveTotals(timezone.localdate() - timedelta(ago), "", league, 0, finishers))
        result = league.get_absolute_url()
        """
    )
    a4 = {"width": 700, "height": 990}  # Less its margins.
    live, saved_page = (devices.open(server, viewport=a4) for _ in range(2))
    live.goto(league)
    saved_page.set_content(server.visitor().get(f"{league}share/page/").text)
    inside = "cells => cells.filter((c) => c.offsetWidth && c.getBoundingClientRect().right <= 700)"
    for page in (live, saved_page):
        page.emulate_media(media="print")
        assert page.locator("thead th").evaluate_all(f"{inside}.length") >= 25
