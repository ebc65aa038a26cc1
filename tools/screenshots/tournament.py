"""A named night with real cards, a disagreement, a latecomer and a final."""

from collections.abc import Sequence

from harness.client import Member
from harness.nights import enter_deal, open_tables
from harness.waiting import wait_until
from tools.screenshots.camera import Camera
from tools.screenshots.club import DemoClub

TERMS = {"name": "Christmas Cup", "rounds_planned": 1, "table_size": 4, "clock_seconds": 0}
TERMS |= {"final_size": 3, "real_cards": "on", "full_rotation": "on", "rated": "on"}


def tournament(club: DemoClub, camera: Camera, admin: Member, players: Sequence[Member]) -> None:
    *early, late = everyone = [*players, *club.members[:8]]
    by_id = {each.player_id: each for each in everyone}
    admin.post("/organiser/night/", **TERMS)
    night = club.server.run("from club.nights.models import Night; result = Night.current().pk")
    steer = f"/organiser/night/{night}"

    def look(name: str, who: Member | None, path: str) -> None:
        page = camera.visit(who, path)
        page.evaluate("document.querySelectorAll('main details').forEach((d) => (d.open = true))")
        camera.save(f"tournament-{name}", wall=path == "/tv/")

    admin.post(f"/organiser/players/{players[1].player_id}/phone/", without_phone=1)
    for member in early:
        member.post("/nights/check-in/")
    admin.post(f"{steer}/start/", round=1)
    late.post("/nights/check-in/")
    tables = open_tables(club.server)
    table, seated = next(each for each in tables.items() if players[0].player_id in each[1])
    one, other = (by_id[player] for player in seated[:2])
    look("sheet", admin, f"/nights/{night}/sheet/1/")
    look("latecomer", late, "/nights/table/")
    enter_deal(one, table, 1, seated)
    look("disagreeing", other, f"/nights/tables/{table}/deals/1/")
    enter_deal(other, table, 1, seated[::-1])
    camera.visit(one, "/nights/table/").locator(".night-place button").last.click()
    camera.save("tournament-scoresheet")
    look("organiser", admin, "/organiser/night/")
    look("wall", None, "/tv/")

    for table, seated in tables.items():
        for number in range(1, len(seated) + 1):
            enter_deal(admin, table, number, seated[::-1] if number == 3 else seated)
    wait_until(lambda: "Start the final" in admin.get("/organiser/night/").text)
    look("table-done", admin, f"/nights/tables/{table}/")
    look("wall-before-the-final", None, "/tv/")
    admin.post(f"{steer}/start/", round=2)
    [(table, (a, b, c))] = open_tables(club.server).items()
    look("watching", late, "/nights/table/")
    for number, order in enumerate([(a, b, c), (b, a, c), (c, a, b)], 1):
        if number == 3:
            look("wall-final", None, "/tv/")
        enter_deal(admin, table, number, order)
    wait_until(lambda: "Podium" in admin.get(f"/nights/{night}/").text)
    look("page", admin, f"/nights/{night}/?round=1")
    look("wall-over", None, "/tv/")
