"""On a slow wifi a page is drawn, and tapped, before its scripts have come."""

from contextlib import contextmanager

from playwright.sync_api import expect

from harness.nights import open_night, open_tables


@contextmanager
def before_its_scripts(page, address):
    held = []
    page.route("**/site/site.js", lambda route: held.append(route))
    with page.expect_request("**/site/site.js"):
        page.goto(address, wait_until="commit")
    yield
    [script] = held
    script.continue_()


def test_a_button_that_asks_first_still_asks(server, devices):
    admin = server.member("Olga", is_staff=True, is_superuser=True)
    page = devices.open(server, admin)
    address = f"/organiser/players/{server.member('Kept').player_id}/"
    with page.expect_event("dialog") as question, before_its_scripts(page, address):
        page.get_by_role("button", name="Remove").tap()
    assert question.value.message.startswith("Remove this player for good?")
    question.value.dismiss()
    assert server.run("result = Player.objects.get(username='Kept').is_active")


def test_taps_count_in_their_order_and_an_impatient_second_one_does_not(server, devices):
    steward = server.member("Stella", is_staff=True)
    members = [server.member(name) for name in ("Anna", "Bert", "Cyril")]
    night = open_night(server, steward, members, rounds_planned=1, real_cards=True)
    steward.post(f"/organiser/night/{night}/start/", round=1)
    [table] = open_tables(server)
    page = devices.open(server, members[0])
    with before_its_scripts(page, f"/nights/tables/{table}/"):
        for name in ("Cyril", "Cyril", "Anna", "Bert", "Save deal 1"):
            page.get_by_role("button", name=name).tap()
    placings = ["1. Cyril +12", "2. Anna +6", "3. Bert +0"]
    expect(page.locator(".night-placings li")).to_have_text(placings)
