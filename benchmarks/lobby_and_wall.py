"""What one refresh of the lobby's list and of the wall's scene costs the server.

python -m benchmarks.lobby_and_wall
"""

import random
import statistics
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.stage import deal_matches, make_accounts
from game.engine import shuffle
from harness.client import Member
from harness.server import ClubServer

VIEWERS = 200
REPEATS = 15

# Stored without news, so that the server does nothing but answer the requests being timed.
PLAY_A_MOVE_EVERYWHERE = """
    from django.utils import timezone
    from game.bots.baseline import stand_in_move
    from game.matches.progress import progress_of
    moves = []
    for match in Match.objects.filter(status="live"):
        now = progress_of(match)
        for number in range(now.version + 1, now.version + 1 + count):
            move = stand_in_move(view_of(now.state, now.state.turn), random.Random(number))
            after = play(now.state, move)
            if any(after.places):
                break
            now = now.advanced(after, "person", 0)
            moves.append(
                Move(match=match, number=number, text=str(move), by="person", at=timezone.now())
            )
    Move.objects.bulk_create(moves)
"""


def main() -> None:
    print("tables  page   after a change  unchanged  200 viewers' CPU  gzipped")
    for tables in (20, 200):
        with tempfile.TemporaryDirectory() as folder, ClubServer(Path(folder)) as server:
            _measure(server, tables)


def _measure(server: ClubServer, tables: int) -> None:
    server.run("from game.matches.timekeeping import pause_clocks; pause_clocks(True)")
    accounts = make_accounts(server, 4 * tables + VIEWERS)
    groups = [accounts[4 * n : 4 * n + 4] for n in range(tables)]
    deal_matches(server, groups, [shuffle(4, random.Random(n)) for n in range(tables)])
    server.run(PLAY_A_MOVE_EVERYWHERE, count=10)
    viewers = [Member(server.url, session=each.session) for each in accounts[-VIEWERS:]]
    sockets = [viewer.socket("/ws/site/") for viewer in viewers]

    def change_lobby() -> None:
        viewers[0].post("/tables/new/", seats=4)

    def change_wall() -> None:
        server.run(PLAY_A_MOVE_EVERYWHERE, count=1)

    for name, path, change in (
        ("lobby", "/tables/list/", change_lobby),
        ("wall", "/tv/stage/", change_wall),
    ):
        fresh, shared = _median_times(viewers[0], path, change)
        change()
        cpu = _cpu_for_all(server, viewers, path)
        size = viewers[0].get(path).num_bytes_downloaded / 1000
        print(f"{tables:6}  {name:5}  {fresh:11.1f} ms  {shared:6.1f} ms", end="")
        print(f"  {cpu:14.2f} s  {size:4.1f} kB")
    for socket in sockets:
        socket.close()


def _median_times(viewer: Member, path: str, change: Callable[[], None]) -> tuple[float, float]:
    """Milliseconds for the first request after a change, and for the one after it."""
    times: tuple[list[float], list[float]] = [], []
    for _ in range(REPEATS):
        change()
        for series in times:
            began = time.perf_counter()
            viewer.get(path).raise_for_status()
            series.append((time.perf_counter() - began) * 1000)
    return statistics.median(times[0]), statistics.median(times[1])


def _cpu_for_all(server: ClubServer, viewers: list[Member], path: str) -> float:
    before = server.cpu_seconds()
    with ThreadPoolExecutor(20) as pool:
        list(pool.map(lambda viewer: viewer.get(path).raise_for_status(), viewers))
    return server.cpu_seconds() - before


if __name__ == "__main__":
    main()
