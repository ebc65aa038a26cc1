"""Move latency at a table of people, with and without eight tables of strong computer players.

python -m benchmarks.bot_tables [--rounds N] [--seconds S]
"""

import argparse
import itertools
import statistics
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import psutil

from tests.support.client import Member, baseline_choice
from tests.support.server import ClubServer

BOT_TABLES = 8
SECONDS_BETWEEN_MOVES = 0.05


class Club:
    def __init__(self, server: ClubServer) -> None:
        self.server = server
        self.pair = [server.member("Anna"), server.member("Bert")]
        self.learners = [server.member(f"Learner {n}") for n in range(BOT_TABLES)]
        self._seeds = itertools.count()
        self._backstage = threading.Lock()

    def deal(self, *occupants: Member | str) -> int:
        with self._backstage:
            return self.server.start_match(occupants, seed=next(self._seeds))

    def latencies(self, seconds: float) -> list[float]:
        """From sending each move until the opponent has it, over whole matches."""
        found, stop_at = [], time.monotonic() + seconds
        while time.monotonic() < stop_at:
            match_id = self.deal(*self.pair)
            first, second = (member.open_match(match_id) for member in self.pair)
            with first, second:
                while (turn := first.state["turn"]) is not None:
                    mover, other = (second, first) if turn else (first, second)
                    move, version = baseline_choice(mover.state), mover.state["version"]
                    time.sleep(SECONDS_BETWEEN_MOVES)
                    sent = time.perf_counter()
                    mover.send(type="move", move=move, version=version)
                    other.at_version(version + 1)
                    found.append(time.perf_counter() - sent)
                    mover.at_version(version + 1)
        return found

    @contextmanager
    def bots_playing(self) -> Iterator[None]:
        stop = threading.Event()
        with ThreadPoolExecutor(BOT_TABLES) as threads:
            tables = [threads.submit(self._practise, member, stop) for member in self.learners]
            try:
                yield
            finally:
                stop.set()
            for table in tables:
                table.result()

    def thinking_seconds(self) -> float:
        children = psutil.Process(self.server.process.pid).children(recursive=True)
        return sum(
            each.cpu_times().user for each in children if "game.bots.worker" in each.cmdline()
        )

    def _practise(self, member: Member, stop: threading.Event) -> None:
        """A person stays at the table, because computer players left alone do not search."""
        while not stop.is_set():
            with member.open_match(self.deal(member, "strong", "strong", "strong")) as socket:
                while socket.state["places"][0] is None:
                    if stop.is_set():
                        socket.send(type="move", move="resign", version=0)
                        socket.until(lambda state: state["places"][0])
                    elif socket.state["turn"] == 0:
                        socket.move(baseline_choice(socket.state))
                    else:
                        socket.next("state")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=12)
    options = parser.parse_args()
    alone: list[float] = []
    beside_bots: list[float] = []
    with tempfile.TemporaryDirectory() as folder, ClubServer(Path(folder)) as server:
        club = Club(server)
        # In turns, so that whatever else the machine does falls on both alike.
        for _ in range(options.rounds):
            alone += club.latencies(options.seconds)
            with club.bots_playing():
                beside_bots += club.latencies(options.seconds)
            time.sleep(3)  # The tables that were left finish meanwhile.
        thinking = club.thinking_seconds()
    for name, found in (("alone", alone), (f"beside {BOT_TABLES} bot tables", beside_bots)):
        cuts = [1000 * cut for cut in statistics.quantiles(found, n=100)]
        print(f"{name}: {len(found)} moves, p50 {cuts[49]:.1f} ms, p99 {cuts[98]:.1f} ms")
    print(f"The thinking processes used {thinking:.1f} s of processor time.")


if __name__ == "__main__":
    main()
