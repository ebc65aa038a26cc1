"""A short year, run from the secretary's phone: three nights, and a league of the best two.

Anna and Bert have phones, and Cyril and Dana have none. Worked out from the rules in the docs:

         mixed night     second night       Christmas Cup        league
         1 round         2 rounds           1 round, a final     best two
Anna     12              (4 + 0) / 2 = 2    8, wins the final    12 + 8 = 20, and two nights won
Cyril    (12 + 0) / 2    (8 + 8) / 2 = 8    12                   8 + 12 = 20
Bert     0               (12 + 12) / 2      0                    12 + 0 = 12
Dana     (0 + 12) / 2    (0 + 4) / 2 = 2    4                    6 + 4 = 10
"""

import csv
import io
from pathlib import Path

from playwright.sync_api import expect

from harness.browser import scrolls_sideways
from harness.nights import live_match
from harness.server import ClubServer
from harness.table_page import TablePage


def tap(phone, name, role="button"):
    phone.get_by_role(role, name=name, exact=True).first.tap()


def open_night(phone, *, rounds, size, name="", final="No final", real_cards=False):
    phone.goto("/organiser/night/")
    phone.get_by_label("Name of the night").fill(name)
    phone.get_by_label("Rounds", exact=True).fill(str(rounds))
    phone.get_by_role("group", name="table size").get_by_label(str(size)).check()
    phone.get_by_role("group", name="Final for").get_by_label(final).check()
    phone.get_by_label("I am playing too").uncheck()
    phone.get_by_text("More settings").tap()
    phone.get_by_label("Start later rounds").uncheck()
    phone.get_by_label("Real cards at every table").set_checked(real_cards)
    phone.get_by_label("Everyone starts one deal").set_checked(not real_cards)
    tap(phone, "Open the night")
    for member in ("Anna", "Bert", "Cyril", "Dana"):
        phone.locator("#check-in").get_by_label(member).check()
    tap(phone, "Check in the ticked players")
    expect(phone.get_by_text("4 players are checked in.")).to_be_visible()


def type_slip(phone, *orders):
    phone.locator("[id^=slip-] a").first.tap()
    for deal, order in enumerate(orders, 1):
        for place, name in enumerate(order.split(), 1):
            phone.get_by_label(f"{name}, deal {deal}").fill(str(place))
    tap(phone, "Save the slip")
    expect(phone.get_by_text("is saved.")).to_be_visible()


def play_round(phone, button, order):
    tap(phone, button)
    type_slip(phone, order)


def see_results(club, phone, night):
    club.wait_until(lambda: "Podium" in club.visitor().get(f"/nights/{night}/").text)
    phone.goto(f"/nights/{night}/")


def expect_standings(phone, *rows):
    """Each row is a rank, a name and the figure that stands out: a finalist's is the final's."""
    lines = phone.locator(":is(.night-standings, .board) tbody tr")
    parts = "td:first-child", "a.name", "strong:not(:empty), .main-figure"
    for part, column in zip(parts, zip(*map(str.split, rows), strict=True), strict=True):
        expect(lines.locator(part)).to_have_text(list(column))
    assert not scrolls_sideways(phone)


def test_a_year_with_real_cards_a_correction_a_league_and_a_final(tmp_path, devices):
    with ClubServer(tmp_path, own_clock=True) as club:
        admin = club.member("Olga", is_staff=True, is_superuser=True)
        olga, anna, bert = (
            devices.open(club, member)
            for member in (admin, club.member("Anna"), club.member("Bert"))
        )
        olga.on("dialog", lambda dialog: dialog.accept())
        club.run("Player.objects.create_user('Cyril'), Player.objects.create_user('Dana')")
        olga.goto("/organiser/seasons/")
        olga.locator("main [name=name]").fill("Village league")
        olga.get_by_role("radio", name="Club nights").check()
        olga.locator("[name=best_nights]").fill("2")
        tap(olga, "Start the season")
        expect(olga.get_by_role("button", name="End the season")).to_be_visible()

        open_night(olga, rounds=1, size=2)
        for phone in (anna, bert):
            phone.goto("/nights/table/")
        tap(olga, "Start round 1")
        type_slip(olga, "Cyril Dana", "Cyril Dana")  # A mistake: Dana won the second.
        for _ in range(2):
            match_id = live_match(club, 2)
            for phone in (anna, bert):
                expect(phone).to_have_url(f"/matches/{match_id}/")
            TablePage(bert).resign()
        see_results(club, olga, 1)
        anna.close(), bert.close()
        expect_standings(olga, "1 Anna 12", "1 Cyril 12", "3 Bert 0", "3 Dana 0")

        tap(olga, "Round 1", "link")
        olga.get_by_role("link", name="Correct", exact=True).last.tap()
        for row in map(olga.locator(".result-row").nth, range(2)):
            place = "1" if row.locator("[data-names]").input_value() == "Dana" else "2"
            row.get_by_role("radio", name=place).check()
        tap(olga, "Save the correction")
        expect(olga.locator("#question tbody th")).to_have_text(["Cyril", "Dana", "Bert"])
        tap(olga, "Make the change")
        expect_standings(olga, "1 Anna 12", "2 Cyril 6", "2 Dana 6", "4 Bert 0")

        open_night(olga, rounds=2, size=4, real_cards=True)
        play_round(olga, "Start round 1", "Bert Cyril Anna Dana")
        play_round(olga, "Start round 2", "Bert Cyril Dana Anna")
        see_results(club, olga, 2)
        expect_standings(olga, "1 Bert 24", "2 Cyril 16", "3 Anna 4", "3 Dana 4")

        open_night(olga, rounds=1, size=4, real_cards=True, name="Christmas Cup", final="2")
        play_round(olga, "Start round 1", "Cyril Anna Dana Bert")
        play_round(olga, "Start the final", "Anna Cyril")
        see_results(club, olga, 3)
        expect_standings(olga, "1 Anna 12", "2 Cyril 0", "3 Dana 4", "4 Bert 0")
        expect(olga.locator(".night-durak .name")).to_have_text("Bert")
        tap(olga, "Diplomas", "link")
        expect(olga.locator(".diploma").first).to_contain_text("Anna")
        expect(olga.locator(".diploma").first).to_contain_text("Christmas Cup")

        olga.goto("/organiser/seasons/")
        tap(olga, "End the season")
        tap(olga, "Village league", "link")
        expect_standings(olga, "1 Anna 20.00", "2 Cyril 20.00", "3 Bert 12.00", "4 Dana 10.00")
        expect(olga.locator(".board del")).to_have_text(["2.00", "6.00", "0.00", "2.00"])
        expect(olga.locator(".crowned .name")).to_have_text("Anna")

        tap(olga, "Share", "link")
        with olga.expect_download() as saving:
            tap(olga, "Save the page", "link")
        assert "Village league" in Path(saving.value.path()).read_text("utf-8")
        exported = csv.DictReader(io.StringIO(club.command("export", "season").stdout))
        points = [(row["name"], float(row["points"])) for row in exported]
        assert points == [("Anna", 20), ("Cyril", 20), ("Bert", 12), ("Dana", 10)]
        devices.close()
    assert "Traceback" not in club.output(), club.output()
