"""Club nights, one after another, each watched until it has ended by itself."""

import asyncio
import random
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import httpx

from benchmarks.soak.club import Club
from benchmarks.soak.evidence import Evidence
from benchmarks.soak.findings import Check, Findings
from benchmarks.soak.night_record import NightRecord, read_night
from benchmarks.soak.phones import Phone, wait_for_call
from benchmarks.soak.steward import Forms, Steward
from benchmarks.soak.tables import Tables
from benchmarks.stage import Account, make_accounts
from game.engine import GAMES, Deal, parse_card
from harness.waiting import PATIENCE

PLAYERS = 14
WITHOUT_PHONES = 3
# In seconds. A night waits at most 27 for a table that everyone has left.
LOOK_EVERY = 0.4
STUCK_AFTER = 60
FORM_EXPECTED_WITHIN = 2
# The chance, for each player and deal.
NO_SHOW = 0.005
WALKS_OFF = 0.01

_ROLES = """
    Player.objects.filter(pk=steward).update(is_staff=True)
    Player.objects.filter(pk__in=without_phones).update(without_phone=True)
"""
_LATEST = """
    from club.nights.models import Night
    result = Night.objects.order_by("pk").values_list("pk", flat=True).last() or 0
"""
_CHOOSE_GAME = """
    from club.site.models import Club
    Club.objects.update_or_create(pk=1, defaults={"rules_key": game})
"""
_LOGGED = """
    from club.site.models import LoggedAction
    result = [each.message.lower().replace("_", " ") for each in LoggedAction.objects.all()]
"""
_DEAL = """
    match = Match.objects.get(pk=match_id)
    seated = list(match.seats.values_list("player", flat=True))
    result = match.deal | {"game": match.rules_key}, seated
"""


def _settings(number: int, rng: random.Random) -> dict[str, Any]:
    """A night's settings. The first night is short, and has both kinds of table and a final."""
    first = number == 1
    return {
        "rounds_planned": 1 if first else rng.randint(1, 3),
        "table_size": 3 if first else rng.randint(2, 4),
        "final_size": 2 if first else rng.choice([0, 2, 3, 4]),
        "clock_seconds": rng.choice([20, 0]),
        "full_rotation": not first and rng.random() < 0.6,
        "by_standing": rng.random() < 0.5,
        "automatic": not first and rng.random() < 0.7,
        "rated": first or rng.random() < 0.8,
        "real_cards": not first and rng.random() < 0.15,
    }


class Nights:
    def __init__(self, club: Club, findings: Findings, tables: Tables, seed: int) -> None:
        self.is_open = False
        self._club, self._findings, self._tables, self._seed = club, findings, tables, seed
        self._ports = [server.port for server in club.servers]
        self._form_sent = asyncio.Event()
        self._evidence: dict[int, Evidence] = {}

    async def run(self, most: int, another: Callable[[], bool]) -> None:
        club = self._club
        steward, *members = await club.behind_the_scenes(partial(make_accounts, count=PLAYERS + 1))
        without_phones = [member.player_id for member in members[:WITHOUT_PHONES]]
        await club.query(_ROLES, steward=steward.player_id, without_phones=without_phones)
        async with (
            httpx.AsyncClient(timeout=PATIENCE, trust_env=False, verify=False) as http,
            asyncio.TaskGroup() as tasks,
        ):
            phones = [tasks.create_task(self._play(each)) for each in members[WITHOUT_PHONES:]]
            for number in range(1, most + 1):
                rng = random.Random(f"{self._seed} night {number}")
                forms, settings = Forms(http, self._ports, self._form_sent), _settings(number, rng)
                await self._club.query(_CHOOSE_GAME, game=[*GAMES][number % len(GAMES)])
                night_id = await self._open(forms, steward, settings)
                self.is_open = True
                await self._watch(
                    night_id, Steward(steward, members, forms, rng, not settings["automatic"])
                )
                self.is_open = False
                if not another():
                    break
            for phone in phones:
                phone.cancel()
        # A fault ends the soak in mid-night. The deals that it leaves unplayed are not stuck.
        for abandoned in self._tables.in_play.intersection(self._evidence.values()):
            self._tables.dealt.remove(abandoned)
        logged = await club.query(_LOGGED)
        self._findings.counts.update(f"Nights, logged: {name}" for name in logged)

    async def next_form(self) -> None:
        """Returns as a form sets out, or after a while without one."""
        self._form_sent.clear()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._form_sent.wait(), FORM_EXPECTED_WITHIN)

    async def _open(self, forms: Forms, steward: Account, settings: dict[str, Any]) -> int:
        before, give_up_at = await self._club.query(_LATEST), time.monotonic() + 2 * PATIENCE
        while time.monotonic() < give_up_at:
            await forms.send(steward, "/organiser/night/", **settings)
            if (latest := await self._club.query(_LATEST)) != before:
                return int(latest)
            await asyncio.sleep(LOOK_EVERY)
        raise TimeoutError(f"No night opens with {settings}.")

    async def _watch(self, night_id: int, steward: Steward) -> None:
        findings, progress, moved_at = self._findings, None, time.monotonic()
        while findings.passed:
            night = await read_night(self._club, night_id)
            findings.fault(Check.SEATED_TWICE, *night.seated_twice())
            findings.fault(Check.NIGHT_ENDS, *night.wrong_length())
            findings.fault(Check.LOST, *night.deals_nobody_entered(steward.entered))
            over = {seat.match for seat in night.seats if seat.status != "live"}
            self._tables.in_play -= {self._evidence[m] for m in over & self._evidence.keys()}
            if not night.is_open:
                self._count(night)
                return
            has_moved, progress = night.progress != progress, night.progress
            # The night's own waits begin afresh after a restart, so this one does too.
            if has_moved or not self._club.whole:
                moved_at = time.monotonic()
            elif time.monotonic() - moved_at > STUCK_AFTER:
                findings.fault(
                    Check.NIGHT_ENDS,
                    f"Night {night_id} stood still for {STUCK_AFTER} s, after "
                    f"{night.rounds_played} rounds, at the tables {[*night.open_tables]}.",
                )
            await steward.act(night, has_moved)
            await asyncio.sleep(LOOK_EVERY)

    def _count(self, night: NightRecord) -> None:
        counts = self._findings.counts
        counts["Nights: ended"] += 1
        counts.update(f"Nights: {'finals' if r.is_final else 'rounds'}" for r in night.rounds)
        for match in {seat.match for seat in night.seats if seat.status == "finished"}:
            how = "on phones" if match in self._evidence else "with real cards"
            counts[f"Nights: deals {how}"] += 1

    async def _play(self, account: Account) -> None:
        """One member's phone: it goes wherever it is called, or now and then does not."""
        rng, match_id = random.Random(f"{self._seed} {account.name}"), 0
        while True:
            match_id = await wait_for_call(self._ports, account, rng, after=match_id)
            if rng.random() < NO_SHOW:
                self._findings.counts["Nights: no-shows"] += 1
                continue
            deal, seated = await self._club.query(_DEAL, match_id=match_id)
            ports, seat = rng.sample(self._ports, len(self._ports)), seated.index(account.player_id)
            evidence = self._evidence_of(match_id, deal)
            phone = Phone(evidence, self._findings, rng, ports, seat, account)
            if rng.random() < WALKS_OFF:
                phone.walks_off_at = rng.randrange(1, 10)
            await phone.follow()

    def _evidence_of(self, match_id: int, deal: dict[str, Any]) -> Evidence:
        if match_id not in self._evidence:
            hands = tuple(tuple(map(parse_card, hand)) for hand in deal["hands"])
            trumps = tuple(map(parse_card, deal["trumps"]))
            evidence = Evidence(match_id, Deal(hands, trumps, GAMES[deal["game"]]))
            self._evidence[match_id] = evidence
            self._tables.dealt.append(evidence)
            self._tables.in_play.add(evidence)
        return self._evidence[match_id]
