"""Running a club night on a real server."""

from collections.abc import Sequence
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


def open_tables(server: ClubServer) -> dict[int, list[int]]:
    """The players of each table that is still playing its round."""
    code = """
        from club.nights.models import NightTable
        tables = NightTable.objects.filter(done=False)
        result = [(t.pk, list(t.chairs.values_list("player", flat=True))) for t in tables]
    """
    return dict(server.run(code))


def enter_deal(member: Member, table: int, number: int, order: Sequence[int]) -> None:
    places = {f"place_{player}": place for place, player in enumerate(order, 1)}
    member.post(f"/nights/tables/{table}/result/", deal=number, **places)
