"""Deals seeded matches, and watches each until all its viewers have seen it end."""

import asyncio
import random

from benchmarks.soak.club import Club
from benchmarks.soak.evidence import Evidence
from benchmarks.soak.findings import Check, Findings
from benchmarks.soak.phones import Phone
from benchmarks.stage import Account, deal_matches
from game.engine import GAMES, shuffle

SPECTATORS = 2
# Seconds without a move while every server is up. The longest wait for a stand-in is 9.
STUCK_AFTER = 45
OVERDUE_AFTER = 15
# The chance, for each match.
WITH_BOT = 0.05
FRIENDLY = 0.05
SOMEONE_WALKS_OFF = 0.05


class Tables:
    def __init__(self, club: Club, findings: Findings, seed: int, accounts: list[Account]) -> None:
        self.dealt: list[Evidence] = []
        self.in_play: set[Evidence] = set()
        self.overdue: set[Evidence] = set()
        self.finished = 0
        self._club, self._findings, self._seed = club, findings, seed
        self._free = accounts
        self._number = 0

    async def play_one(self) -> None:
        self._number += 1
        rng = random.Random(f"{self._seed} {self._number}")
        deal = shuffle(rng.randint(2, 4), rng, rng.choice([*GAMES.values()]))
        bots = ["normal"] if rng.random() < WITH_BOT else []
        rated, clock = rng.random() >= FRIENDLY, rng.choice([20, 20, 0])
        people = [self._free.pop(rng.randrange(4)) for _ in range(len(deal.hands) - len(bots))]
        [match_id] = await self._club.behind_the_scenes(
            lambda stage: deal_matches(
                stage, [[*people, *bots]], [deal], rated=rated, clock_seconds=clock
            )
        )
        evidence = Evidence(match_id, deal)
        self.dealt.append(evidence)
        self.in_play.add(evidence)
        phones = self._phones(evidence, people, rng)
        if await self._watch(evidence, phones):
            self.finished += phones[-1].state["status"] == "finished"
            self._free += people
        self.in_play.remove(evidence)

    def _phones(self, evidence: Evidence, people: list[Account], rng: random.Random) -> list[Phone]:
        ports = [server.port for server in self._club.servers]
        phones = []
        for seat, account in [*enumerate(people), *[(None, None)] * SPECTATORS]:
            ports = ports[1:] + ports[:1]  # Neighbours prefer different servers.
            own = random.Random(rng.random())
            phones.append(Phone(evidence, self._findings, own, ports, seat, account))
        # A match pauses when every person in it is away, so nobody leaves a bot alone.
        if len(people) == len(evidence.deal.hands) and rng.random() < SOMEONE_WALKS_OFF:
            rng.choice(phones[: len(people)]).walks_off_at = rng.randrange(1, 10)
        return phones

    async def _watch(self, evidence: Evidence, phones: list[Phone]) -> bool:
        """Follow the match to its end. Gives False if it got stuck."""
        following = asyncio.gather(*(phone.follow() for phone in phones))
        version, waited = 0, 0
        try:
            while not (await asyncio.wait([following], timeout=1))[0]:
                waited = waited + self._club.whole if version == evidence.acknowledged else 0
                version = evidence.acknowledged
                if waited >= OVERDUE_AFTER:
                    self.overdue.add(evidence)
                else:
                    self.overdue.discard(evidence)
                if waited >= STUCK_AFTER:
                    seen = [phone.state.get("version") for phone in phones]
                    self._findings.fault(
                        Check.STUCK,
                        f"Match {evidence.match_id} stood still for {STUCK_AFTER} s; its players "
                        f"and then its spectators are at versions {seen}.",
                    )
                    return False
            following.result()
            return True
        finally:
            self.overdue.discard(evidence)
            following.cancel()
            await asyncio.gather(following, return_exceptions=True)
