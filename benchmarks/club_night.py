"""A round of a big club night, with every phone on the page that a member would have open.

python -m benchmarks.club_night [--players N] [--seconds N] [--workers N]
"""

import argparse
import asyncio
import random
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from benchmarks.bench.onlookers import Onlooker
from benchmarks.bench.rounds import latency_figures
from benchmarks.bench.websocket import BrokenRun, WebSocket
from benchmarks.markdown import table
from benchmarks.stage import Account, make_accounts
from club.server.start.listener import allow_many_sockets
from game.cli.options import whole_number
from harness.client import Member, baseline_choice
from harness.nights import open_night
from harness.server import ClubServer

THINKS = (1.0, 3.0)  # Seconds before each move: a brisk table.


@dataclass
class Hall:
    port: int
    pages: list[Onlooker] = field(default_factory=list)
    hands: list["Hand"] = field(default_factory=list)
    move_waits: list[float] = field(default_factory=list)
    sat_down_at: dict[int, float] = field(default_factory=dict)


class Hand(WebSocket):
    """A player's match socket."""

    def __init__(self, page: str, account: Account, hall: Hall) -> None:
        super().__init__(f"/ws{page}", account.headers)
        self._player_id, self._hall = account.player_id, hall
        self._pace = random.Random(f"{page} {account.player_id}")
        self._answered, self._sent_at = -1, 0.0

    def on_text(self, payload: bytes) -> None:
        frame = msgspec.json.decode(payload)
        if frame["type"] == "refused":
            raise BrokenRun(f"A move was refused: {frame['code']}.")
        if frame["type"] != "state" or frame["version"] <= self._answered:
            return
        self._hall.sat_down_at.setdefault(self._player_id, time.perf_counter())
        if self._sent_at:
            self._hall.move_waits.append(time.perf_counter() - self._sent_at)
        self._answered, self._sent_at = frame["version"], 0.0
        if frame["legal"]:
            move = {"type": "move", "move": baseline_choice(frame), "version": frame["version"]}
            thinks = self._pace.uniform(*THINKS)
            asyncio.get_running_loop().call_later(thinks, self._play, msgspec.json.encode(move))

    def _play(self, move: bytes) -> None:
        if not self.transport.is_closing():
            self._sent_at = time.perf_counter()
            self.send(move)


async def browse(hall: Hall, page: Onlooker, account: Account) -> None:
    """Go wherever the server sends the phone, and play there, until cancelled."""
    hand = None
    try:
        while True:
            address = await page.sent_to
            for socket in filter(None, (page, hand)):
                socket.close()
            hall.pages.append(page := Onlooker(address, account.headers))
            await page.open(hall.port)
            hall.hands.append(hand := Hand(address, account, hall))
            await hand.connect(hall.port)
    finally:
        for socket in filter(None, (page, hand)):
            socket.close()


async def measure(server: ClubServer, players: int, seconds: int) -> dict[str, str]:
    steward, accounts = server.member("Steward", is_staff=True), make_accounts(server, players)
    members = [Member(server.url, session=each.session) for each in accounts]
    night = open_night(server, steward, members, clock_seconds=90)
    hall = Hall(server.port, [Onlooker("/", each.headers) for each in accounts])
    hall.pages += [Onlooker("/tv/", {})]
    for page in hall.pages:
        await page.open(hall.port)
        page.waits.clear()
    phones = [
        asyncio.create_task(browse(hall, page, account))
        for page, account in zip(hall.pages[:players], accounts, strict=True)
    ]
    began, cpu = time.perf_counter(), server.cpu_seconds()
    await asyncio.to_thread(steward.post, f"/organiser/night/{night}/start/", round=1)
    failed, _ = await asyncio.wait(phones, timeout=seconds, return_when=asyncio.FIRST_EXCEPTION)
    cores = (server.cpu_seconds() - cpu) / (time.perf_counter() - began)
    for phone in phones:
        phone.cancel()
    for phone in failed:
        phone.result()
    for socket in (*hall.pages, *hall.hands):
        if socket.failure:
            raise socket.failure
    if len(hall.sat_down_at) < players:
        raise BrokenRun(f"Only {len(hall.sat_down_at)} players reached a table.")
    moves = latency_figures(hall.move_waits)
    pages = latency_figures([wait for page in hall.pages for wait in page.waits])
    return {
        "All seated after s": f"{max(hall.sat_down_at.values()) - began:.0f}",
        "Deals finished": str(server.run("result = Match.objects.exclude(sequence=None).count()")),
        "Move p50 ms": f"{moves['p50_ms']:,.0f}",
        "Move p99 ms": f"{moves['p99_ms']:,.0f}",
        "Pages fetched": f"{pages['moves']:,.0f}",
        "Page p50 ms": f"{pages['p50_ms']:,.0f}",
        "Page p99 ms": f"{pages['p99_ms']:,.0f}",
        "Server, cores": f"{cores:.2f}",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=whole_number(4, 1000), default=200)
    parser.add_argument("--seconds", type=whole_number(5, 600), default=150)
    parser.add_argument("--workers", type=whole_number(1, 64), default=1)
    options = parser.parse_args()
    allow_many_sockets()
    with (
        tempfile.TemporaryDirectory() as folder,
        ClubServer(Path(folder), ["--workers", str(options.workers)]) as server,
    ):
        figures = asyncio.run(measure(server, options.players, options.seconds))
    print(table(f"A night of {options.players}", list(figures), [list(figures.values())]))


if __name__ == "__main__":
    main()
