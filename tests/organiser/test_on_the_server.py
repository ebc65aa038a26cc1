"""Members and the organiser on the real server, with sockets and browsers."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed

from harness.browser import LAPTOP
from harness.client import Member
from harness.waiting import wait_until
from tests.members.people import PASSWORD
from tests.support.accessibility import assert_usable_in_both_themes


@pytest.fixture(scope="module")
def admin(server):
    """Made with the printed link, which another process must work out the same."""
    link = server.run("from club.members.first_admin import *; result = first_admin_path()")
    wait_until(lambda: link in server.output())
    first = server.member("M" * 30)
    assert first.post(link, username=first.name, password=PASSWORD).status_code == 302
    # The answer renewed the session.
    return Member(server.url, first.name, first.player_id, first.http.cookies["sessionid"])


@pytest.mark.parametrize("how", ["signing out", "another device", "new password", "suspension"])
def test_sockets_end_with_the_sign_in(server, admin, how):
    player = server.member(how, password=PASSWORD)
    others = [server.member(f"{how} {number}") for number in (1, 2)]
    match = server.start_match([player, *others])
    with (
        player.open_match(match) as at_table,
        player.socket("/ws/site/") as on_site,
        others[0].open_match(match) as bystander,
    ):
        if how == "signing out":
            player.post("/logout/")
        elif how == "another device":
            (other := server.visitor()).post("/login/", username=how, password=PASSWORD)
            [handle] = re.findall(r'name="device"\s+value="(\w+)"', other.get("/account/").text)
            other.post("/account/devices/sign-out/", device=handle)
        elif how == "new password":
            player.post("/account/password/", current_password=PASSWORD, password="leaf ober")
        else:
            admin.post(f"/organiser/players/{player.player_id}/suspend/")
        for socket in (at_table, on_site):
            with pytest.raises(ConnectionClosed):
                socket.read_until(lambda frame: False)
        bystander.send(type="move", move="resign", version=0)
        bystander.until(lambda state: state["places"][1])


def test_two_who_race_for_a_name_get_one_account(server):
    def join(name):
        return server.visitor().post("/join/", username=name).status_code

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(join, ["Zoë", "ZOË", "zoë", "Zoe\u0308"])) == [200, 200, 200, 302]


def test_guesses_sent_together_are_all_counted_for_every_process(server):
    server.member("Target", password=PASSWORD)

    def guess(number):
        return (
            server.visitor().post("/login/", username="Target", password=f"no {number}").status_code
        )

    with ThreadPoolExecutor(7) as pool:
        assert sorted(pool.map(guess, range(14))) == [200] * 10 + [429] * 4
    elsewhere = "result = Client(HTTP_HOST='127.0.0.1').post('/login/', form).status_code"
    assert server.run(elsewhere, form={"username": "Target", "password": PASSWORD}) == 429


def test_the_desk_moves_nothing_and_a_signed_out_table_leads_back_through_it(
    server, devices, admin
):
    rehor, *others = server.members(["Řehoř Čížek", "Dora", "Emil"])
    match = server.start_match([rehor, others[0]], clock_seconds=0)
    laptop, phone = devices.open(server, admin, **LAPTOP), devices.open(server, rehor)
    laptop.goto("/organiser/players/")
    (field := laptop.get_by_role("searchbox").first).fill("half a na")
    field_at = field.bounding_box()
    phone.goto(f"/matches/{match}/")
    expect(phone.locator(".hand .card").first).to_be_visible()
    expect(phone.locator("#signed-out")).to_be_hidden()
    (first := server.visitor()).post("/login/", username="Emil", ask=1)

    rehor.post("/logout/")
    phone.get_by_role("link", name="Sign in to play on").tap()
    phone.get_by_role("button", name="Ask at the desk").tap()
    request = laptop.get_by_role(
        "button", name=f"{phone.locator('.desk-number').inner_text()} Řehoř"
    )
    request_at = request.bounding_box()
    first.post("/login/desk/")
    expect(laptop.locator("#desk li")).to_have_count(1)
    assert (request.bounding_box(), field.bounding_box()) == (request_at, field_at)
    request.click()
    expect(laptop.locator("#desk-said")).to_have_text("Řehoř Čížek is let in.")
    expect(field).to_be_focused()
    expect(field).to_have_value("half a na")
    expect(phone.locator(".hand .card").first).to_be_visible()


def test_pages_are_accessible_and_fit_a_phone(server, devices, admin):
    player = server.member("W" * 30, password=PASSWORD, is_staff=True)
    listed = server.run("result = Player.objects.create_user(name).pk", name="Ш" * 29 + "é")
    server.run(
        "record_result(dict(zip(players, [1, 2])))", players=[player.player_id, admin.player_id]
    )
    about = f"/organiser/players/{player.player_id}/"
    admin.post(f"{about}code/")
    page = devices.open(server, admin)
    page.goto("/join/")
    page.get_by_label("Name").fill("Ш" * 29 + "e")
    page.get_by_label("Name").press("Enter")
    expect(page.get_by_role("button", name="Yes, I am")).to_be_visible()
    assert_usable_in_both_themes(page)
    page.get_by_role("button", name="Yes, I am").tap()
    page.wait_for_url("**/desk/")
    assert_usable_in_both_themes(page)
    for path in (
        "/login/",
        "/account/",
        "/organiser/",
        about,
        f"{about}code/",
        f"/organiser/merge/{player.player_id}/{listed}/",
        "/organiser/matches/",
        "/organiser/result/",
        "/organiser/log/",
        "/organiser/technical/",
    ):
        page.goto(path)
        assert_usable_in_both_themes(page)


def test_an_open_profile_loses_the_name_as_soon_as_it_is_erased(server, devices):
    leaver = server.member("Zdena Leaving", password=PASSWORD)
    page = devices.open(server)
    page.goto(f"/players/{leaver.player_id}/")
    expect(page.get_by_role("heading", name=leaver.name)).to_be_visible()
    leaver.post("/account/erase/", password=PASSWORD)
    expect(page.get_by_role("heading", name="No profile")).to_be_visible()
    assert leaver.name not in page.content()
