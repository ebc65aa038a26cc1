"""Running a club night on a real server."""

from contextlib import ExitStack
from typing import Any

from harness.client import Member, play_on
from harness.server import ClubServer

DEFAULTS = {
    "rounds_planned": 2,
    "table_size": 4,
    "clock_seconds": 90,
    "full_rotation": True,
    "automatic": True,
    "rated": True,
}


def open_night(server: ClubServer, steward: Member, members: list[Member], **settings: Any) -> Any:
    steward.post("/organiser/night/", **DEFAULTS | {"clock_seconds": 0} | settings)
    for member in members:
        member.post("/nights/check-in/")
    return server.run("from club.nights.models import *; result = Night.current().pk")


def live_match(server: ClubServer, size: int) -> Any:
    code = "result = [m.pk for m in Match.objects.filter(status='live', size=size)]"
    [match_id] = server.wait_until(lambda: server.run(code, size=size))
    return match_id


def play(members: list[Member], match_id: int) -> None:
    with ExitStack() as stack:
        play_on([stack.enter_context(member.open_match(match_id)) for member in members])
