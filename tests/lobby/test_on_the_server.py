import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from urllib.parse import urlsplit

from playwright.sync_api import expect

from harness.table_page import TablePage
from tests.support.accessibility import assert_usable_in_both_themes

COVERED = """tab => {
    const a = tab.getBoundingClientRect();
    return [...document.querySelectorAll(".board :is(a, button, .hand, .pile)")].filter(each => {
        const b = each.getBoundingClientRect();
        return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    }).map(each => each.className);
}"""


def new_table(host, seats):
    return host.post("/tables/new/", seats=seats).headers["location"]


def resign(member, match_path):
    with member.open_match(int(match_path.split("/")[2])) as socket:
        socket.move("resign")


def race_for(path, racers):
    start = Barrier(len(racers))

    def sit(racer):
        start.wait()
        return racer.post(path).headers["location"]

    with ThreadPoolExecutor(len(racers)) as pool:
        return list(pool.map(sit, racers))


def test_a_race_for_the_last_chair_gives_one_seat_and_clear_messages(server):
    host, *racers = (server.member(f"Racer {n}") for n in range(5))
    for _ in range(4):
        table = new_table(host, 2)
        outcomes = race_for(f"{table}sit/", racers)
        assert sorted(outcomes) == ["/", "/", "/", table]
        for racer, outcome in zip(racers, outcomes, strict=True):
            assert ("took the last chair" in racer.get("/").text) == (outcome == "/")
        match = host.get(table).headers["location"]
        with racers[outcomes.index(table)].open_match(int(match.split("/")[2])) as socket:
            assert socket.state["seat"] is not None
        resign(host, match)


def test_people_who_tap_at_once_meet_at_one_table(server):
    racers = [server.member(f"Eager {n}") for n in range(4)]
    [table] = set(race_for("/tables/find/", racers))
    assert racers[0].get(table).headers["location"].startswith("/matches/")


def test_a_table_is_filled_played_again_and_left(server, devices):
    anna, boris = server.member("Anna"), server.member("Boris")
    table = boris.post("/tables/find/").headers["location"]
    page = devices.open(server, anna)
    with boris.socket("/ws/site/"):
        page.goto("/")
        page.get_by_role("button", name="Play people").click()
        page.get_by_role("button", name="Start now").click()
        TablePage(page)
    first = page.url
    resign(boris, urlsplit(first).path)

    page.get_by_role("button", name="Rematch", exact=True).press("Enter")
    expect(page.get_by_text("Still deciding on a rematch: Boris.")).to_be_visible()
    expect(page.locator(".chair-buttons")).to_be_focused()
    boris.post(f"{table}sit/")
    expect(page).not_to_have_url(first)
    second = page.url
    expect(TablePage(page).prompt).to_be_focused()

    page.go_back()
    expect(page.locator(".replay")).to_be_visible()
    page.go_forward()
    assert (len(TablePage(page).cards()), page.url) == (15, second)

    expect(page.locator(".latecomers")).to_contain_text(re.compile(r"cancelled in \d+\ss"))
    assert page.locator('[data-opens="resign"]').get_attribute("hidden") is not None
    page.get_by_role("button", name="Leave", exact=True).click()
    expect(page.get_by_role("button", name="Play people")).to_be_visible()
    assert "Aborted by Anna." in boris.get(urlsplit(second).path).text
    boris.post(f"{table}leave/")


def test_a_challenge_disturbs_nothing_and_is_answered_where_it_shows(server, devices):
    ida, jan, karel = (server.member(name) for name in ("Ida", "Jan", "Karel"))
    guest, host = devices.open(server, ida), devices.open(server, jan)
    guest.goto(ida.post("/practice/").headers["location"])
    TablePage(guest)
    guest.locator(".open-moves").focus()
    guest.evaluate("window.stayed = true")
    board = guest.locator(".board").bounding_box()
    host.goto("/")
    expect(host.locator(f"#online-{jan.player_id}")).to_be_visible()
    expect(host.locator(f"#online-{jan.player_id} button")).to_be_hidden()
    host.locator(f"#online-{ida.player_id} button").click()

    tab = guest.locator(".invitation-tab summary")
    expect(tab).to_contain_text("Jan")
    expect(guest.locator(".open-moves")).to_be_focused()
    assert guest.locator(".board").bounding_box() == board
    for width, height in ((1280, 800), (640, 360), (360, 640)):
        guest.set_viewport_size({"width": width, "height": height})
        assert tab.evaluate(COVERED) == []
    tab.click()
    guest.get_by_role("button", name="No, thanks").click()
    expect(tab).to_have_count(0)
    assert guest.evaluate("window.stayed")
    expect(host.get_by_text("Ida has declined your invitation.")).to_be_visible()
    expect(host.get_by_role("button", name="Play people")).to_be_visible()

    table = karel.post("/tables/challenge/", player=jan.player_id).headers["location"]
    host.get_by_role("button", name="Accept").click()
    host.wait_for_url(re.compile("/matches/"))
    match = karel.get(table).headers["location"]
    assert host.url.endswith(match)

    TablePage(host)
    resign(karel, match)
    karel.post(f"{table}sit/")
    expect(host.locator(".invitation-tab")).to_be_attached()
    expect(host.get_by_role("button", name="Accept the rematch")).to_be_visible()
    expect(host.locator(".invitation-tab")).to_be_hidden()


def test_the_pages_fit_a_phone_and_pass_axe(server, devices):
    host, guest, player = (server.member(str(n).ljust(30, "W")) for n in range(3))
    player.post("/practice/")
    table = new_table(host, 4)
    host.post(f"{table}computer/", level="strong")
    host.post(f"{table}keep/", name=guest.name)
    for member, paths in (
        (None, ["/", "/tables/new/"]),
        (guest, ["/", "/practice/"]),
        (host, [table]),
    ):
        page = devices.open(server, member)
        for path in paths:
            page.goto(path)
            assert_usable_in_both_themes(page)
