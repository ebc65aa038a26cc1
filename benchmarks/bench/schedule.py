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

from benchmarks.bench import neighbours
from benchmarks.bench.contender import Contender
from benchmarks.bench.ours import Ours
from benchmarks.bench.peer import Peer
from benchmarks.bench.rounds import Figures, Hall, flat_out, human_pace, memory_after
from benchmarks.bench.scripts import LENGTHS, scripts
from benchmarks.bench.targets import COMPARED, FLAT_FILE, OURS
from benchmarks.bench.websocket import BrokenRun

# The largest first: its memory is then that of a young server, and the rest meet a warm one.
HALLS = {"200": Hall(200), "50": Hall(50), "20": Hall(20), "10": Hall(10), "crowd": Hall(1, 500)}
# The scenario of each. Twenty tables are played only to compare CPU per move.
MEASUREMENTS = {
    f"{pace}_{scenario}": scenario
    for scenario in HALLS
    for pace in (["flat_out"] if scenario == "20" else ["human_pace", "flat_out"])
}
WARM_UP = Hall(25)
NEIGHBOURS = ("bots", "sign-ins", "onlookers")
ENDURANCE = "endurance"
ENDURANCE_MATCHES = (1000, 10_000)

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
    repeat_all: bool = False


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
        servers, scenarios = self.plan.servers, set(self.plan.scenarios)
        for repeat in range(self.plan.repeats):
            first = repeat % len(servers)
            for server in servers[first:] + servers[:first]:
                await self._halls(server, everything=self.plan.repeat_all or not repeat)
        if scenarios & {*NEIGHBOURS}:
            for _ in range(self.plan.repeats if self.plan.repeat_all else 1):
                await self._neighbours()
        if ENDURANCE in scenarios:
            await self._endurance()

    async def _halls(self, server: str, everything: bool) -> None:
        steps = [
            (name, HALLS[scenario])
            for name, scenario in MEASUREMENTS.items()
            if scenario in self.plan.scenarios and (everything or (name, server) in COMPARED)
        ]
        if not steps:
            return
        make: Callable[[Path], Contender] = (
            self._ours if server == OURS else partial(Peer, flat_file=server == FLAT_FILE)
        )
        with _running(make) as (contender, start_up):
            self.runs["start_up"][server].append({"seconds": start_up})
            # Node compiles as it goes. The largest hall plays long enough before it is timed.
            warm_up = 1 if steps[0][0] == "human_pace_200" else self._rounds(WARM_UP)
            await flat_out(contender, WARM_UP, warm_up)
            for name, hall in steps:
                if name.startswith("flat_out"):
                    await self._note(name, server, flat_out(contender, hall, self._rounds(hall)))
                else:
                    await self._note(name, server, human_pace(contender, hall, self.plan.seconds))

    async def _neighbours(self) -> None:
        scenarios, seconds = self.plan.scenarios, 2 * self.plan.seconds
        with _running(self._ours) as (ours, _):
            await flat_out(ours, WARM_UP, 1)
            if "bots" in scenarios or "sign-ins" in scenarios:
                await self._note("table_alone", OURS, neighbours.alone(ours, seconds))
            if "sign-ins" in scenarios:
                await self._note("table_beside_sign_ins", OURS, neighbours.beside_sign_ins(ours))
            if "bots" in scenarios:
                await self._note("table_beside_bots", OURS, neighbours.beside_bots(ours, seconds))
            if "onlookers" in scenarios:
                for name, watched in (("hall_unwatched", False), ("hall_watched", True)):
                    await self._note(name, OURS, neighbours.watched_hall(ours, seconds, watched))

    async def _endurance(self) -> None:
        supply, played = scripts("endurance"), 0
        with _running(self._ours) as (ours, _):
            for total in ENDURANCE_MATCHES:
                weighing = memory_after(ours, total - played, supply)
                await self._note(f"after_{total}_matches", OURS, weighing)
                played = total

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
