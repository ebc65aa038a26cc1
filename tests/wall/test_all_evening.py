"""The wall in a real browser, with nobody touching it."""

import json

from playwright.sync_api import expect

from harness.browser import PHONE, scrolls_sideways
from harness.client import play_on
from harness.nights import live_match, open_night
from harness.server import ClubServer
from harness.waiting import wait_until
from tests.support.accessibility import serious_violations

PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}
LINES = "(name) => Math.round(name.offsetHeight / parseFloat(getComputedStyle(name).lineHeight))"
REGIONS = """() => {
  const address = document.querySelector("script[src$='site/site.js']").src;
  return import(new URL("../runtime/regions.js", address));
}"""
COUNT_FETCHES = """{
  const real = fetch;
  window.fetched = window.updated = 0;
  window.fetch = (source, options) => {
    fetched += source === "/tv/stage/";
    return source === "/tv/stage/" ? real(source, options) : new Promise(() => {});
  };
  document.addEventListener("live:updated", () => updated++);
}"""
REFRESH = """async ({ refresh, restBetweenFetches }, times) => {
  restBetweenFetches(0);
  for (let n = 0; n < times; n++) {
    refresh(n % 10 ? ["moves"] : ["moves", "results", "club", "night", "address"]);
    await new Promise((done) => document.addEventListener("live:updated", done, { once: true }));
  }
}"""


def test_it_follows_an_evening_as_a_spectator_whoever_has_signed_in_on_it(tmp_path, devices):
    with ClubServer(tmp_path, own_clock=True) as server:
        anna, boris = server.member("Anna"), server.member("Maximiliane")
        steward = server.member("Steward", is_staff=True)
        wall, frames = devices.open(server, anna, **PROJECTOR), []
        wall.on("websocket", lambda ws: ws.on("framereceived", lambda f: frames.append(f)))
        wall.goto("/tv/")
        expect(wall.get_by_text("Scan the code")).to_be_visible()
        match = server.start_match([anna, boris], clock_seconds=0)
        with anna.open_match(match) as first, boris.open_match(match) as second:
            top = play_on([first, second], 3)["pile"][-1]
        expect(wall.locator(f'.small-pile use[href$="#{top}"]')).to_be_visible()
        server.run("resign_player(player_id)", player_id=anna.player_id)
        expect(wall.locator("#wall-results")).to_contain_text("Maximiliane")
        expect(wall.locator("#wall-leaders")).to_contain_text("Anna")

        night = open_night(server, steward, [anna, boris], rounds_planned=1, clock_seconds=90)
        steward.post(f"/organiser/night/{night}/start/", round=1)
        match = live_match(server, 2)
        expect(wall.locator(".seat", has_text="Anna")).to_contain_text("not here yet")

        server.kill()
        expect(wall.get_by_text("Reconnecting")).to_be_visible()
        server.start()
        with anna.open_match(match) as first, boris.open_match(match) as second:
            top = play_on([first, second], 1)["pile"][-1]
            expect(wall.locator(f'.pile [data-card="{top}"]')).to_be_visible()
            expect(wall.locator(".on-turn .seat-clock")).to_contain_text("1:")
            expect(wall.locator(".last-move")).to_contain_text("leads")
        server.run("resign_player(player_id)", player_id=anna.player_id)
        expect(wall.locator("#table-points li").first).to_contain_text("Maximiliane 6")
        live_match(server, 2)
        expect(wall.get_by_role("heading", name="Table 1 · Deal 2 of 2")).to_be_visible()
        expect(wall.locator('.board[data-version="0"] .seat')).to_have_count(2)

        server.run("resign_player(player_id)", player_id=anna.player_id)
        winner = wall.locator(".night-podium .name", has_text="Maximiliane")
        server.wait_until(winner.is_visible)
        assert winner.evaluate(LINES) == 1
        expect(wall.locator(".night-honours")).to_be_in_viewport(ratio=1)
        states = [frame for frame in map(json.loads, frames) if frame["type"] == "state"]
        assert len({state["match"] for state in states}) == 2
        assert all(s["seat"] is None and not s["hand"] and not s["legal"] for s in states)

        wall.set_viewport_size(PHONE["viewport"])
        wall.goto(f"/nights/{night}/")
        winner.evaluate("(name) => (name.lastChild.data += 'MMMMMM')")
        assert winner.evaluate(LINES) == 1
        assert not scrolls_sideways(wall)
        wall.close()
    devices.forgive("WebSocket connection", "net::ERR_")


def test_a_full_hall_fits_the_screen_turns_its_pages_and_does_not_grow(tmp_path, devices):
    with ClubServer(tmp_path, own_clock=True) as server:
        server.run(
            """
            from club.site.models import Club
            Club(pk=1, name="W" * 40, announcement="Pizza is here. " * 13).save()
            ids = [Player.objects.create_user(str(n).ljust(30, "W")).pk for n in range(48)]
            for n in range(0, 48, 4):
                record_result(dict(zip(ids[n : n + 4], [1, 2, 3, 4])))
                start_match(ids[n : n + 4], clock_seconds=0)
            from club.standings.ratings import rate_again
            rate_again(1)
            Seat.objects.update(opened=True)
            from game.matches.timekeeping import pause_clocks
            pause_clocks(True)
            """
        )
        wall = devices.open(server, **PROJECTOR)
        wall.goto("/tv/")
        for number in (1, 2, 1):
            text = f"Page {number} of 2"
            server.wait_until(lambda text=text: wall.locator(".wall-page").inner_text() == text)
        assert not scrolls_sideways(wall)
        for part in (".wall-tables", "#wall-results", "#wall-leaders tr:last-child", "#join-code"):
            expect(wall.locator(part).last).to_be_in_viewport(ratio=0.99)

        tools = wall.context.new_cdp_session(wall)

        def size():
            tools.send("HeapProfiler.collectGarbage")
            return tools.send("Memory.getDOMCounters")

        regions = wall.evaluate_handle(REGIONS)
        regions.evaluate(REFRESH, 5)
        before = size()
        regions.evaluate(REFRESH, 40)
        # Waited for: a refresh of the wall's own may be holding a fetched copy just then.
        wait_until(lambda: size()["nodes"] < before["nodes"] + 50)
        wait_until(lambda: size()["jsEventListeners"] < before["jsEventListeners"] + 10)
        assert not serious_violations(wall)

        phone = devices.open(server)
        phone.goto("/tv/")
        assert not scrolls_sideways(phone)
        phone.close()
        wall.close()


def test_a_flood_of_news_costs_one_request_a_second_and_the_last_news_is_shown(server, devices):
    wall = devices.open(server, **PROJECTOR)
    wall.clock.install(time=0)
    wall.clock.pause_at(60)
    wall.add_init_script(COUNT_FETCHES)
    wall.goto("/tv/")
    regions = wall.evaluate_handle(REGIONS)
    for _ in range(5):
        regions.evaluate("({ refresh }) => refresh(['wall'])")
        wait_until(lambda: wall.evaluate("updated"))
    server.start_match([server.member("Anna"), server.member("Bert")], clock_seconds=0)
    regions.evaluate("({ refresh }) => refresh(['wall'])")
    assert wall.evaluate("fetched") == 1
    wall.clock.run_for(1000)
    expect(wall.locator("#wall-stage")).to_contain_text("Bert")
    assert wall.evaluate("fetched") == 2
