"""A round of a big club night, with every phone on the page that a member would have open.

python -m benchmarks.club_night [--players N] [--seconds N] [--workers N] [--against CHECKOUT]
"""

import argparse
import asyncio
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.bench.onlookers import Wall
from benchmarks.bench.rounds import latency_figures
from benchmarks.bench.websocket import BrokenRun
from benchmarks.markdown import table
from benchmarks.phone import Hall, Phone
from benchmarks.stage import make_accounts
from club.server.start.listener import allow_many_sockets
from game.cli.options import whole_number
from harness.client import Member
from harness.nights import open_night
from harness.server import ClubServer

SEATED_WITHIN = 120


async def measure(server: ClubServer, players: int, seconds: int, waiting: bool) -> dict[str, str]:
    """Time a round.

    Phones that are `waiting` stay where checking in led them, and have every file already.
    """
    steward, accounts = server.member("Steward", is_staff=True), make_accounts(server, players)
    night = open_night(server, steward, [], clock_seconds=90)
    steward.post(f"/organiser/night/{night}/check-in/", player=[a.player_id for a in accounts])
    first = Member(server.url, session=accounts[0].session)
    address = first.post("/nights/check-in/").headers["Location"] if waiting else "/"
    hall = Hall(server.port, fetches_files=not waiting)
    phones, wall = [Phone(hall, account) for account in accounts], Wall()
    browsing = []
    for phone in phones:
        await phone.load(address)
        browsing.append(asyncio.create_task(phone.browse()))
    await wall.open(hall.port)
    await asyncio.sleep(10)  # The news of their coming has then been fetched.
    hall.page_waits.clear()

    began, cpu = time.perf_counter(), server.cpu_seconds()
    await asyncio.to_thread(steward.post, f"/organiser/night/{night}/start/", round=1)
    while (taken := time.perf_counter() - began) < seconds or (
        taken < SEATED_WITHIN and not all(phone.had_cards_at for phone in phones)
    ):
        for failed in (await asyncio.wait(browsing, timeout=0.5))[0]:
            failed.result()
        for socket in (wall, *hall.sockets):
            if socket.failure:
                raise socket.failure
    cores = (server.cpu_seconds() - cpu) / taken
    for task in browsing:
        task.cancel()
    wall.close()
    if unseated := sum(not phone.had_cards_at for phone in phones):
        raise BrokenRun(f"{unseated} players reached no table.")

    seated = f"{max(phone.had_cards_at for phone in phones) - began:.1f}"
    if not waiting:
        return {"All have cards, from the lobby, s": seated}
    moves, pages = latency_figures(hall.move_waits), latency_figures(hall.page_waits)
    deals = sum(len(phone.matches) for phone in phones)
    return {
        "All have cards, from waiting, s": seated,
        "Page loads for a deal": f"{sum(phone.page_loads - 1 for phone in phones) / deals:.2f}",
        "Deals finished": str(server.run("result = Match.objects.exclude(sequence=None).count()")),
        "Move p50 ms": f"{moves['p50_ms']:,.0f}",
        "Move p99 ms": f"{moves['p99_ms']:,.0f}",
        "Pages and regions fetched": f"{pages['moves']:,.0f}",
        "Page p50 ms": f"{pages['p50_ms']:,.0f}",
        "Page p99 ms": f"{pages['p99_ms']:,.0f}",
        "Server, cores": f"{cores:.2f}",
    }


def figures_of(checkout: Path | None, options: argparse.Namespace) -> dict[str, str]:
    figures: dict[str, str] = {}
    for waiting, seconds in ((True, options.seconds), (False, 0)):
        with tempfile.TemporaryDirectory() as folder:
            server = ClubServer(Path(folder), ["--workers", str(options.workers)])
            if checkout:
                server.checkout = checkout.resolve()
                server.program = [sys.executable, str(server.checkout / "run.py")]
                subprocess.run([*server.program, "--help"], check=True, stdout=subprocess.DEVNULL)
            with server:
                figures |= asyncio.run(measure(server, options.players, seconds, waiting))
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=whole_number(4, 1000), default=200)
    parser.add_argument("--seconds", type=whole_number(60, 600), default=150)
    parser.add_argument("--workers", type=whole_number(1, 64), default=1)
    parser.add_argument("--against", type=Path, help="a checkout of another release")
    options = parser.parse_args()
    allow_many_sockets()
    columns = {"This checkout": figures_of(None, options)}
    if options.against:
        columns["The other"] = figures_of(options.against, options)
    rows = [[name, *(each[name] for each in columns.values())] for name in columns["This checkout"]]
    print(table(f"A night of {options.players}", ["", *columns], rows))


if __name__ == "__main__":
    main()
