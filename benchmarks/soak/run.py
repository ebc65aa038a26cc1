"""One soak: tables and club nights play while the servers and Redis are killed."""

import asyncio
import random
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import psutil

from benchmarks.soak.audit import audit_after_kill, audit_at_end
from benchmarks.soak.club import Club, running_club, workers_of
from benchmarks.soak.findings import Check, Findings
from benchmarks.soak.nights import Nights
from benchmarks.soak.tables import Tables
from benchmarks.stage import make_accounts

# The chance, for each kill of a server.
KILL_AGAIN_WHILE_STARTING = 0.15
# The chance, for each kill. By luck alone, few would hit a night's form in mid-step.
AIMED_AT_A_FORM = 0.4
# In seconds.
A_FORM_TAKES = 0.08
# In seconds: how long a killed server's processes get to notice.
PROCESSES_END_WITHIN = 20
LOOK_EVERY = 0.05


@dataclass(frozen=True)
class Plan:
    matches: int = 1000
    kills: int = 50
    redis_kills: int = 20
    tables: int = 12
    nights: int = 1000
    workers: int = 1
    two_instances: bool = False
    seed: int = 1


def soak(plan: Plan) -> Findings:
    with (
        tempfile.TemporaryDirectory(prefix="pepan-soak-", ignore_cleanup_errors=True) as folder,
        running_club(Path(folder), plan.workers, plan.two_instances) as club,
    ):
        return asyncio.run(_soak(plan, club))


async def _soak(plan: Plan, club: Club) -> Findings:
    findings, began = Findings(), time.monotonic()
    # Some to spare, so that the players mix.
    accounts = await club.behind_the_scenes(partial(make_accounts, count=4 * plan.tables + 4))
    tables = Tables(club, findings, plan.seed, accounts)
    nights = Nights(club, findings, tables, plan.seed)
    killing = asyncio.create_task(Killer(plan, club, findings, tables, nights).run())

    def goes_on() -> bool:
        return findings.passed and not (killing.done() and tables.finished >= plan.matches)

    async def keep_playing() -> None:
        while goes_on():
            await tables.play_one()

    playing = [keep_playing() for _ in range(plan.tables)]
    if plan.nights:
        playing.append(nights.run(plan.nights, goes_on))
    await asyncio.gather(killing, *playing)
    await audit_at_end(club, findings, tables.dealt)
    await _check_processes(club, findings)
    findings.counts["Seconds"] = round(time.monotonic() - began)
    return findings


class Killer:
    def __init__(
        self, plan: Plan, club: Club, findings: Findings, tables: Tables, nights: Nights
    ) -> None:
        self._plan, self._club, self._findings, self._tables = plan, club, findings, tables
        self._nights, self._rng = nights, random.Random(plan.seed)

    async def run(self) -> None:
        plan, rng = self._plan, self._rng
        blows = [self._kill_server] * plan.kills + [self._kill_redis] * plan.redis_kills
        if plan.workers > 1:
            blows += [self._kill_worker] * plan.kills
        rng.shuffle(blows)
        moments = sorted(rng.randrange(plan.matches) for _ in blows)
        for number, (blow, moment) in enumerate(zip(blows, moments, strict=True), 1):
            # Never two blows without play in between.
            due = max(moment, self._tables.finished + 1)
            # Each restart begins a match's waits afresh, so a quick series would keep it still.
            while self._tables.finished < due or self._tables.overdue:
                if not self._findings.passed:
                    return
                await asyncio.sleep(LOOK_EVERY)
            await asyncio.sleep(rng.random() / 2)
            if rng.random() < AIMED_AT_A_FORM and self._nights.is_open:
                await self._nights.next_form()
                await asyncio.sleep(random.uniform(0, A_FORM_TAKES))
            self._findings.counts["Kills during a night"] += self._nights.is_open
            await blow()
            progress = f"{self._tables.finished} matches finished, kill {number} of {len(blows)}"
            print(progress, file=sys.stderr, flush=True)

    async def _kill_server(self) -> None:
        club, rng, counts = self._club, self._rng, self._findings.counts
        server = rng.choice(club.servers)
        club.kill(server, with_workers=rng.random() < 0.5)
        counts["Kills: server, during play"] += 1
        await audit_after_kill(club, self._findings, self._tables.in_play)
        if rng.random() < KILL_AGAIN_WHILE_STARTING:
            await club.kill_while_starting(server, rng)
            counts["Kills: server, while starting"] += 1
        await club.start_again(server)

    async def _kill_worker(self) -> None:
        if workers := workers_of(self._rng.choice(self._club.servers)):
            with suppress(psutil.NoSuchProcess):
                self._rng.choice(workers).kill()
                self._findings.counts["Kills: one worker"] += 1
            await audit_after_kill(self._club, self._findings, self._tables.in_play)

    async def _kill_redis(self) -> None:
        killed = await self._club.kill_redis(self._rng)
        self._findings.counts["Kills: Redis"] += killed


async def _check_processes(club: Club, findings: Findings) -> None:
    give_up_at = time.monotonic() + PROCESSES_END_WITHIN
    while left := club.left_behind():
        if time.monotonic() > give_up_at:
            findings.fault(Check.PROCESSES, *(f"Still running: {command}" for command in left))
            return
        await asyncio.sleep(LOOK_EVERY)
