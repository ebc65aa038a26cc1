"""A steward who runs one night through its forms, taps everything twice and meddles.

They never close a table or end the night, which would hide one that is stuck.
"""

import asyncio
import random
import re
import secrets
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import cycle
from typing import Any

import httpx

from benchmarks.soak.night_record import Chair, Entries, NightRecord
from benchmarks.stage import Account

LATECOMERS = 2
MOST_ABSENT = 3
# The chance, at each look.
CHECK_IN = 0.3
ENTER_A_DEAL = 0.3
DECIDE = 0.3
MEDDLE = 0.1
# The chance, for each deal with real cards.
SHARED_PLACE = 0.2
DISAGREE = 0.15
UNDO = 0.15


class Forms:
    """Sends forms to the servers in turn. What became of one is read from the database."""

    def __init__(self, http: httpx.AsyncClient, ports: Sequence[int], sent: asyncio.Event) -> None:
        self._http, self._ports, self._sent = http, cycle(ports), sent
        self._token = secrets.token_hex(16)

    async def send(self, sender: Account, path: str, **fields: Any) -> None:
        headers = {
            "Cookie": f"{sender.headers['Cookie']}; csrftoken={self._token}",
            "X-CSRFToken": self._token,
        }
        url = f"http://127.0.0.1:{next(self._ports)}{path}"
        self._sent.set()
        with suppress(httpx.TransportError):
            answer = await self._http.post(url, data=fields, headers=headers)
            if answer.is_client_error:
                raise RuntimeError(f"{path} answered {answer.status_code}.")
            if question := re.search(r'name="agreed"\s+value="(\w+)"', answer.text):
                await self.send(sender, path, **fields | {"agreed": question[1]})


class Steward:
    def __init__(
        self,
        account: Account,
        members: Sequence[Account],
        forms: Forms,
        rng: random.Random,
        starts_every_round: bool,
    ) -> None:
        self._account, self._forms, self._rng = account, forms, rng
        self._members = {member.player_id: member for member in members}
        self._starts_every_round = starts_every_round
        self._rounds_seen = 0
        self.entered: Entries = defaultdict(list)

    async def act(self, night: NightRecord, has_moved: bool) -> None:
        rng, absent = self._rng, sorted(self._members.keys() - night.present)
        if not night.present:
            await self._tap(night, "check-in", player=rng.sample(absent, len(absent) - LATECOMERS))
            return
        errands = [
            self._enter_deal(night, table, chairs)
            for table, chairs in night.open_tables.items()
            if chairs[0].real_cards and rng.random() < ENTER_A_DEAL
        ]
        errands += [
            self._forms.send(
                self._account, f"/organiser/night/decide/{each}/", accept=rng.randrange(2)
            )
            for each in night.disagreements
            if rng.random() < DECIDE
        ]
        errands += [
            self._tap(
                night,
                "deals-played",
                table=table,
                player=chair.player,
                deals=len(night.results_at(table)),
            )
            for table, chairs in night.open_tables.items()
            for chair in chairs
            if chair.real_cards and chair.player in absent and rng.random() < DECIDE
        ]
        # Seating can be changed only until play begins.
        is_new, self._rounds_seen = len(night.rounds) > self._rounds_seen, len(night.rounds)
        if is_new and night.open_tables:
            errands.append(self._swap(night))
        if all(each.ended for each in night.rounds):
            if self._starts_every_round or not night.rounds:
                errands.append(self._tap(night, "start", round=night.rounds_played + 1))
        elif absent and (is_new or rng.random() < CHECK_IN):
            errands.append(self._seat_latecomer(night, rng.choice(absent)))
        # Only while play goes on, because meddling might free a night that is stuck.
        if has_moved and night.open_tables and rng.random() < MEDDLE:
            errands.append(self._meddle(night))
        await asyncio.gather(*errands)

    async def _seat_latecomer(self, night: NightRecord, player: int) -> None:
        await self._tap(night, "check-in", player=player)
        # Every way at once: at most one of them may seat the player.
        await asyncio.gather(
            *(self._tap(night, "free-chair", player=player, table=t) for t in night.open_tables),
            self._tap(night, "seat-waiting", round=night.rounds[-1].number),
        )

    async def _swap(self, night: NightRecord) -> None:
        """Two swaps that race for one player, who has real cards if anyone has."""
        chairs = [chair for chair in night.chairs if not chair.done]
        one = max(chairs, key=lambda chair: (chair.real_cards, self._rng.random()))
        others = self._rng.choices(chairs, k=2)
        await asyncio.gather(
            *(self._tap(night, "swap", player=[one.player, each.player]) for each in others)
        )

    async def _meddle(self, night: NightRecord) -> None:
        chair = self._rng.choice([chair for chair in night.chairs if not chair.done])
        if self._rng.random() < 0.5:
            await self._tap(night, "cards", table=chair.table, real_cards=int(not chair.real_cards))
        elif len(night.present) > len(self._members) - MOST_ABSENT:
            await self._tap(night, "check-out", player=chair.player)

    async def _enter_deal(self, night: NightRecord, table: int, chairs: list[Chair]) -> None:
        """The steward and someone at the table both enter it, and may disagree."""
        rng, address = self._rng, f"/nights/tables/{table}/"
        players = [chair.player for chair in chairs if chair.player in night.present]
        finished = night.results_at(table)
        if finished and rng.random() < UNDO:
            await self._forms.send(self._account, f"{address}undo/", match=finished[-1][0].match)
        elif len(players) > 1:
            number, ours = len(finished) + 1, self._places(players)
            theirs = self._places(players) if rng.random() < DISAGREE else ours
            self.entered[table, number] += ours, theirs
            await asyncio.gather(
                *(
                    self._forms.send(
                        sender,
                        f"{address}result/",
                        deal=number,
                        **{f"place_{player}": place for player, place in places.items()},
                    )
                    for sender, places in (
                        (self._account, ours),
                        (self._members[rng.choice(players)], theirs),
                    )
                )
            )

    def _places(self, players: list[int]) -> dict[int, int]:
        order = self._rng.sample(players, len(players))
        places = {player: place for place, player in enumerate(order, 1)}
        if len(order) > 2 and self._rng.random() < SHARED_PLACE:
            places[order[-1]] -= 1
        return places

    async def _tap(self, night: NightRecord, action: str, **fields: Any) -> None:
        path = f"/organiser/night/{night.id}/{action}/"
        taps = 1 if action == "swap" else 2  # A second swap would only swap back.
        await asyncio.gather(
            *(self._forms.send(self._account, path, **fields) for _ in range(taps))
        )
