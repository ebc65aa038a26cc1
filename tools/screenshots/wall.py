"""Every scene of the wall, on a small, a usual and a large night."""

from collections.abc import Sequence
from itertools import islice
from random import Random

from club.demo.people import invented_names
from harness.client import Member, Socket, play_on
from harness.nights import open_night
from harness.waiting import wait_until
from tools.screenshots.camera import Camera
from tools.screenshots.club import DemoClub

CROWDS = (4, 24, 60)
TERMS = {"rounds_planned": 2, "final_size": 4, "full_rotation": "", "automatic": ""}
_PLAYING = """
    from club.nights.models import Round
    result = Round.objects.filter(ended_at=None).exists()
"""
_LIVE = """
    live = Match.objects.filter(status="live").order_by("pk")
    result = [(m.pk, list(m.seats.values_list("player", flat=True))) for m in live]
"""


class StagedNight:
    def __init__(self, club: DemoClub, steward: Member, players: Sequence[Member]) -> None:
        self._club, self._steward = club, steward
        self._by_id = {each.player_id: each for each in players}
        self._id = open_night(club.server, steward, list(players), **TERMS, clock_seconds=90)

    def start(self, number: int) -> list[list[Socket]]:
        """Gives the sockets of each table."""
        self._steward.post(f"/organiser/night/{self._id}/start/", round=number)
        return [
            self._club.open([self._by_id[player] for player in seated], match)
            for match, seated in wait_until(lambda: self._club.server.run(_LIVE))
        ]

    def finish(self, tables: list[list[Socket]]) -> None:
        for sockets in tables:
            play_on(sockets)
            for socket in sockets:
                socket.close()
        wait_until(lambda: not self._club.server.run(_PLAYING))

    def pin(self, choice: str) -> None:
        self._steward.post("/organiser/wall/", show=choice)


def wall_scenes(club: DemoClub, camera: Camera, admin: Member, players: Sequence[Member]) -> None:
    everyone = [*players, *club.members]
    taken = {each.name for each in everyone}
    guests = (name for name in invented_names(2 * max(CROWDS), Random(0)) if name not in taken)
    everyone += map(club.server.member, islice(guests, max(CROWDS) - len(everyone)))
    for crowd in CROWDS:
        _night(club, camera, admin, everyone[:crowd])


def _night(club: DemoClub, camera: Camera, admin: Member, players: Sequence[Member]) -> None:
    night = StagedNight(club, admin, players)

    def look(name: str, choice: str = "", shows: str = ".wall-scene") -> None:
        night.pin(choice)
        camera.visit(None, "/tv/").locator(shows).first.wait_for()
        camera.save(f"wall-{len(players)}-{name}", wall=True)

    look("arriving")
    night.finish(night.start(1))
    look("standings", "standings")
    tables = night.start(2)
    look("seating", "seating")
    for number, sockets in enumerate(tables):
        play_on(sockets, None if number == 2 else 9 + number)
    look("play", "play")
    camera.visit(admin, "/organiser/wall/")
    camera.save(f"wall-{len(players)}-steering")
    table = camera.page.locator("[value^='table:']").first.get_attribute("value") or ""
    admin.post("/organiser/clocks/pause/")
    look("table-paused", table, "[data-version] .seat")
    admin.post("/organiser/clocks/restart/")
    night.finish(tables)
    look("before-the-final", "standings")
    tables = night.start(3)
    play_on(tables[0], 12)
    look("final", shows="[data-version] .seat")
    night.finish(tables)
    look("prizes", shows=".night-podium")
