"""Which measurements are taken, on which server, in which order."""

import asyncio
import math
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

from benchmarks.bench.contender import Contender
from benchmarks.bench.ours import Ours
from benchmarks.bench.peer import Peer
from benchmarks.bench.rounds import Figures, Hall, flat_out, human_pace
from benchmarks.bench.scripts import LENGTHS
from benchmarks.bench.websocket import BrokenRun

# The largest first: its memory is then that of a young server, and the rest meet a warm one.
HALLS = {"200": Hall(200), "50": Hall(50), "20": Hall(20), "10": Hall(10), "crowd": Hall(1, 500)}
WARM_UP = Hall(25)
OURS, FLAT_FILE, MEMORY = "ours", "flat_file", "memory"

# For each measurement and server, the figures of every run.
Runs = defaultdict[str, defaultdict[str, list[Figures]]]

C = TypeVar("C", bound=Contender)


@dataclass(frozen=True)
class Plan:
    scenarios: tuple[str, ...]
    servers: tuple[str, ...]
    repeats: int
    moves: int
    seconds: int
    workers: int


class Schedule:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.runs: Runs = defaultdict(lambda: defaultdict(list))
        self._began = time.monotonic()
        self._ours = partial(Ours, workers=plan.workers)

    def run(self) -> Runs:
        asyncio.run(self._run())
        return self.runs

    async def _run(self) -> None:
        servers = self.plan.servers
        if HALLS.keys() & self.plan.scenarios:
            for repeat in range(self.plan.repeats):
                first = repeat % len(servers)
                for server in servers[first:] + servers[:first]:
                    await self._halls(server)

    async def _halls(self, server: str) -> None:
        make: Callable[[Path], Contender] = (
            self._ours if server == OURS else partial(Peer, flat_file=server == FLAT_FILE)
        )
        with _running(make) as (contender, start_up):
            self.runs["start_up"][server].append({"seconds": start_up})
            await flat_out(contender, WARM_UP, self._rounds(WARM_UP))
            for name, hall in HALLS.items():
                if name not in self.plan.scenarios:
                    continue
                if self.plan.seconds:
                    paced = human_pace(contender, hall, self.plan.seconds)
                    await self._note(f"human_pace_{name}", server, paced)
                flat = flat_out(contender, hall, self._rounds(hall))
                await self._note(f"flat_out_{name}", server, flat)

    def _rounds(self, hall: Hall) -> int:
        """Enough for the wanted number of moves, or in a crowd for as many frames."""
        frames_a_round = hall.tables * (4 + hall.spectators) * LENGTHS[len(LENGTHS) // 2]
        return math.ceil(8 * self.plan.moves / frames_a_round)

    async def _note(self, name: str, server: str, measuring: Awaitable[Figures]) -> None:
        figures = await measuring
        self.runs[name][server].append(figures)
        shown = ", ".join(f"{key} {value:.4g}" for key, value in figures.items())
        elapsed = time.monotonic() - self._began
        print(f"{elapsed:4.0f} s  {name}, {server}: {shown}", file=sys.stderr, flush=True)


@contextmanager
def _running(make: Callable[[Path], C]) -> Iterator[tuple[C, float]]:
    """A new server in an empty folder, and the seconds that it took to start."""
    with tempfile.TemporaryDirectory(prefix="pepan-bench-", ignore_cleanup_errors=True) as folder:
        contender, began = make(Path(folder)), time.perf_counter()
        try:
            contender.start()
            yield contender, time.perf_counter() - began
            if "Traceback" in contender.output():
                raise BrokenRun("The server logged a traceback.")
        except (BrokenRun, OSError) as failure:
            raise BrokenRun(f"{failure}\nIts output ends:\n{contender.output()[-3000:]}") from None
        finally:
            contender.stop()
