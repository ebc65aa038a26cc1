"""The wall in a real browser, with nobody touching it."""

from playwright.sync_api import expect

from harness.client import play_on
from harness.nights import live_match, open_night
from harness.server import ClubServer
from harness.waiting import wait_until
from tests.support.accessibility import serious_violations
from tests.support.browser import scrolls_sideways

PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}
LINES = "(name) => Math.round(name.offsetHeight / parseFloat(getComputedStyle(name).lineHeight))"
REFRESH = """async (times) => {
  const address = document.querySelector("script[src$='site/site.js']").src;
  const { refresh } = await import(new URL("../runtime/regions.js", address));
  for (let n = 0; n < times; n++) {
    refresh(n % 10 ? ["moves"] : ["moves", "results", "club", "night", "address"]);
    await new Promise((done) => document.addEventListener("live:updated", done, { once: true }));
  }
}"""


def open_wall(devices, server):
    wall = devices.open(server, **PROJECTOR)
    wall.goto("/tv/")
    return wall


def test_it_follows_the_play_through_a_restart_to_a_readable_podium(tmp_path, devices):
    with ClubServer(tmp_path) as server:
        anna, boris = server.member("Anna"), server.member("Boris")
        wall = open_wall(devices, server)
        expect(wall.get_by_text("Scan the code")).to_be_visible()
        match = server.start_match([anna, boris], clock_seconds=0)
        with anna.open_match(match) as first, boris.open_match(match) as second:
            top = play_on([first, second], 3)["pile"][-1]
        expect(wall.locator(f'.small-pile use[href$="#{top}"]')).to_be_visible()

        server.kill()
        expect(wall.get_by_text("Reconnecting")).to_be_visible()
        server.run("resign_player(player_id)", player_id=boris.player_id)
        server.start()
        expect(wall.locator("#wall-results")).to_contain_text("Anna")
        expect(wall.locator("#wall-leaders")).to_contain_text("Boris")
        expect(wall.locator(".miniature")).to_have_count(0)

        members = [anna, boris, server.member("Maximiliane")]
        steward = server.member("Steward", is_staff=True)
        night = open_night(server, steward, members, table_size=3)
        steward.post(f"/organiser/night/{night}/start/", round=1)
        live_match(server, 3)
        for member in members[:2]:
            server.run("resign_player(player_id)", player_id=member.player_id)
        steward.post(f"/organiser/night/{night}/end/")
        server.start_match([steward, "easy"], clock_seconds=0)
        expect(wall.locator(".miniature", has_text="Steward")).to_be_visible()
        winner = wall.locator(".night-podium .name", has_text="Maximiliane")
        assert winner.evaluate(LINES) == 1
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
                record_result(ids[n : n + 4], [1, 2, 3, 4])
                start_match(ids[n : n + 4], clock_seconds=0)
            Seat.objects.update(opened=True)
            from game.matches.timekeeping import pause_clocks
            pause_clocks(True)
            """
        )
        wall = open_wall(devices, server)
        for number in (1, 2, 1):
            text = f"Page {number} of 2"
            server.wait_until(lambda text=text: wall.locator(".wall-page").text_content() == text)
        assert not scrolls_sideways(wall)
        for part in (".miniatures", "#wall-results", "#wall-leaders tr:last-child", "#join-code"):
            expect(wall.locator(part).last).to_be_in_viewport(ratio=0.99)

        tools = wall.context.new_cdp_session(wall)

        def size():
            tools.send("HeapProfiler.collectGarbage")
            return tools.send("Memory.getDOMCounters")

        wall.evaluate(REFRESH, 5)
        before = size()
        wall.evaluate(REFRESH, 40)
        # Waited for: a refresh of the wall's own may be holding a fetched copy just then.
        wait_until(lambda: size()["nodes"] < before["nodes"] + 50)
        wait_until(lambda: size()["jsEventListeners"] < before["jsEventListeners"] + 10)
        assert not serious_violations(wall)

        phone = devices.open(server)
        phone.goto("/tv/")
        assert not scrolls_sideways(phone)
        phone.close()
        wall.close()
