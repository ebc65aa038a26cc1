"""Rounds of play. Dealing, connecting and closing happen outside every timed window."""

import asyncio
import gc
import itertools
import math
import random
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from benchmarks.bench.contender import Contender
from benchmarks.bench.scripts import LENGTHS, Script, scripts
from benchmarks.bench.tables import ScriptedTable, Viewer
from benchmarks.bench.websocket import BrokenRun

Figures = dict[str, float]

PATIENCE = 180.0
CONNECTING_AT_ONCE = 32
# A server is quiet once it uses less than this share of a core for this many seconds.
QUIET_SHARE, QUIET_FOR = 0.15, 0.1
LONGEST_SETTLING = 5.0
ENDURANCE_TABLES = 50
REST = 3.0


@dataclass(frozen=True)
class Hall:
    tables: int
    spectators: int = 4

    def scripts(self, purpose: str) -> Iterator[Script]:
        return scripts(f"{purpose} {self.tables} {self.spectators}")


@dataclass
class Tally:
    """What one or more timed windows add up to."""

    latencies: list[float] = field(default_factory=list)
    seconds: float = 0.0
    server_cpu: float = 0.0
    generator_cpu: float = 0.0
    received_bytes: int = 0
    memory_mb: float = 0.0

    def figures(self) -> Figures:
        moves = len(self.latencies)
        return latency_figures(self.latencies) | {
            "moves_per_second": moves / self.seconds,
            "cpu_ms_per_move": 1000 * self.server_cpu / moves,
            "bytes_per_move": self.received_bytes / moves,
            "memory_mb": self.memory_mb,
            "server_cores": self.server_cpu / self.seconds,
            "generator_cores": self.generator_cpu / self.seconds,
        }


def latency_figures(latencies: Sequence[float]) -> Figures:
    ordered = sorted(latencies)
    ranks = {"p50_ms": 0.5, "p99_ms": 0.99, "worst_ms": 1.0}
    return {"moves": len(ordered)} | {
        name: 1000 * ordered[math.ceil(share * len(ordered)) - 1] for name, share in ranks.items()
    }


async def flat_out(contender: Contender, hall: Hall, rounds: int) -> Figures:
    """Whole matches, each move sent as soon as everyone has the one before."""
    tally, supply = Tally(), hall.scripts("flat out")
    for _ in range(rounds):
        async with seated(contender, hall, supply) as tables:
            await _time(tally, contender, tables, [table.play() for table in tables])
    return tally.figures()


async def human_pace(
    contender: Contender, hall: Hall, seconds: int, pages_fetched: Callable[[], int] = lambda: 0
) -> Figures:
    """About one move a second at every table, each table at another stage of its match."""
    tally, rng = Tally(), random.Random(hall.tables)
    seconds = min(seconds, LENGTHS.start)  # No match is played twice over.

    async def stroll(table: ScriptedTable, own: random.Random) -> list[float]:
        await asyncio.sleep(own.random())
        first = await table.play(table.played + 1)
        return first + await table.play(table.played + seconds - 1, lambda: own.uniform(0.5, 1.5))

    async with seated(contender, hall, hall.scripts("human pace")) as tables:
        # Counted from the end, so that a fair share of the timed moves finish a match.
        starts = [rng.choice(range(len(t.script) - seconds, -1, -seconds)) for t in tables]
        await together(table.play(start) for table, start in zip(tables, starts, strict=True))
        await settle(contender, tables)
        strolls = [stroll(table, random.Random(rng.random())) for table in tables]
        pages_before = pages_fetched()
        await _time(tally, contender, tables, strolls)
        return tally.figures() | {"pages_fetched": pages_fetched() - pages_before}


async def memory_after(contender: Contender, matches: int, supply: Iterator[Script]) -> Figures:
    """Play that many more matches, and weigh the server once everyone has left."""
    for played in range(0, matches, ENDURANCE_TABLES):
        async with seated(contender, Hall(min(ENDURANCE_TABLES, matches - played)), supply):
            pass
    await asyncio.sleep(REST)
    return {"memory_mb": contender.memory_mb()}


@asynccontextmanager
async def seated(
    contender: Contender, hall: Hall, supply: Iterator[Script]
) -> AsyncIterator[list[ScriptedTable]]:
    """Tables with everyone connected. On leaving, their matches are finished and checked."""
    tables = await contender.deal(list(itertools.islice(supply, hall.tables)), hall.spectators)
    viewers = [viewer for table in tables for viewer in table.viewers]
    few_at_once = asyncio.Semaphore(CONNECTING_AT_ONCE)

    async def seat(viewer: Viewer) -> list[float]:
        async with few_at_once:
            await viewer.connect(contender.port)
            await viewer.seated
        return []

    try:
        await together(map(seat, viewers))
        await settle(contender, tables)
        yield tables
        await together(table.play() for table in tables)
        for table in tables:
            table.check_ending()
    finally:
        for viewer in viewers:
            viewer.close()


async def together(plays: Iterable[Awaitable[list[float]]]) -> list[float]:
    try:
        async with asyncio.timeout(PATIENCE):
            return list(itertools.chain.from_iterable(await asyncio.gather(*plays)))
    except TimeoutError:
        raise BrokenRun(f"A viewer was still waiting after {PATIENCE:.0f} s.") from None


async def settle(contender: Contender, tables: Sequence[ScriptedTable] = ()) -> None:
    """Wait until the server has done the work that it put off, and sends no more."""
    cpu, received = contender.cpu_seconds(), _received(tables)
    for _ in range(round(LONGEST_SETTLING / QUIET_FOR)):
        await asyncio.sleep(QUIET_FOR)
        cpu_before, received_before = cpu, received
        cpu, received = contender.cpu_seconds(), _received(tables)
        if cpu - cpu_before < QUIET_SHARE * QUIET_FOR and received == received_before:
            return


async def _time(
    tally: Tally,
    contender: Contender,
    tables: Sequence[ScriptedTable],
    plays: Iterable[Awaitable[list[float]]],
) -> None:
    server_cpu, received = contender.cpu_seconds(), _received(tables)
    gc.disable()  # A pause of the generator's would be charged to the server.
    try:
        began, generator_cpu = time.perf_counter(), time.process_time()
        tally.latencies += await together(plays)
        tally.seconds += time.perf_counter() - began
        tally.generator_cpu += time.process_time() - generator_cpu
    finally:
        gc.enable()
    tally.memory_mb = max(tally.memory_mb, contender.memory_mb())
    await settle(contender, tables)
    tally.server_cpu += contender.cpu_seconds() - server_cpu
    tally.received_bytes += _received(tables) - received


def _received(tables: Sequence[ScriptedTable]) -> int:
    return sum(viewer.received_bytes for table in tables for viewer in table.viewers)
