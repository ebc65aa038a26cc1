"""Entering real-card deals in a real browser."""

from playwright.sync_api import expect

from harness.browser import scrolls_sideways
from harness.nights import enter_deal, live_match, open_night, open_tables
from tests.support.accessibility import serious_violations


def test_a_table_turns_to_real_cards_and_its_phones_enter_the_deals(server, devices):
    steward = server.member("Stella", is_staff=True)
    members = [server.member(name) for name in ("Anna", "Bert", "Cyril", "W" * 30)]
    night = open_night(server, steward, members, rounds_planned=1)
    page = devices.open(server, members[0])
    page.goto("/nights/table/")
    steward.post(f"/organiser/night/{night}/start/", round=1)
    expect(page).to_have_url(f"/matches/{live_match(server, 4)}/")
    steward.post(f"/organiser/night/{night}/cards/", real_cards=1)
    expect(page.get_by_text("starts deal 1.")).to_be_visible()
    assert not scrolls_sideways(page)

    def tap(*names):
        for name in names:
            page.get_by_role("button", name=name).tap()

    tap("Anna", "Cyril", "Bert", "Cyril", "Bert")  # The second "Cyril" takes back two names.
    steward.post(f"/organiser/night/{night}/rename/", name="Cup")
    expect(page.get_by_role("heading", name="Cup")).to_be_visible()  # Updated under the taps.
    page.get_by_role("combobox", name="Cyril").select_option("2")
    tap("WWW", "Save deal 1")
    placings = ["1. Anna +12", "2. Bert +6", "2. Cyril +6", f"4. {'W' * 30} +0"]
    expect(page.locator(".night-placings li")).to_have_text(placings)
    assert not serious_violations(page)
    tap("Undo")
    expect(page.get_by_text("starts deal 1.")).to_be_visible()

    [(table, seated)] = open_tables(server).items()
    enter_deal(members[1], table, 1, seated)
    expect(page.get_by_text("Entered by Bert.")).to_be_visible()
    page.on("dialog", lambda dialog: dialog.dismiss())
    with page.expect_event("dialog") as asked:
        tap("Anna", "Bert", "Cyril", "WWW", "Save deal 2")
    assert asked.value.message == "Bert entered deal 1 a moment ago. Is this really deal 2?"
    assert server.run("result = Match.objects.filter(status='finished').count()") == 1
