"""What a table feels of the rest of the club: computer players, signing in, lobbies and walls."""

import asyncio
import itertools
import random
import secrets
from collections.abc import Awaitable, Callable
from urllib.parse import urlencode

import msgspec

from benchmarks.bench.onlookers import Onlooker, Wall
from benchmarks.bench.ours import Ours
from benchmarks.bench.rounds import (
    PATIENCE,
    Figures,
    Hall,
    human_pace,
    latency_figures,
    seated,
    settle,
    together,
)
from benchmarks.bench.scripts import LENGTHS
from benchmarks.bench.web import fetch
from benchmarks.bench.websocket import BrokenRun, WebSocket
from benchmarks.stage import Account, deal_matches, make_accounts
from game.engine import shuffle
from harness.client import baseline_choice

# The timed table plays briskly, so that a stall cannot fall between two of its moves.
PROBE_THINKS = 0.04
BOT_TABLES = 8
SIGN_INS = 100
LONGEST_SIGNING_IN = 20
LOBBIES, WALLS = 100, 5
WATCHED = Hall(50)


async def alone(ours: Ours, seconds: int) -> Figures:
    async def nothing() -> Figures:
        await asyncio.sleep(seconds)
        return {}

    return await _probe(ours, seconds, nothing)


async def beside_bots(ours: Ours, seconds: int) -> Figures:
    """Time a table beside bots.

    Each of their tables has one person, since bots alone do not search.
    """
    people = make_accounts(ours.server, BOT_TABLES)
    seeds, dealing = itertools.count(), asyncio.Lock()
    sockets: list[Learner] = []

    async def practise(person: Account, until: float) -> list[float]:
        loop = asyncio.get_running_loop()
        while loop.time() < until:
            group: list[Account | str] = [person, "strong", "strong", "strong"]
            deal = shuffle(len(group), random.Random(next(seeds)))
            async with dealing:
                [match_id] = await asyncio.to_thread(deal_matches, ours.server, [group], [deal])
            sockets.append(socket := Learner(match_id, person))
            await socket.connect(ours.port)
            await asyncio.wait([socket.out], timeout=until - loop.time())
        return []

    async def bots() -> Figures:
        until = asyncio.get_running_loop().time() + seconds
        await together(practise(person, until) for person in people)
        if not (moves := sum(socket.bot_moves for socket in sockets)):
            raise BrokenRun("No computer player moved.")
        return {"bot_moves": moves}

    try:
        figures = await _probe(ours, seconds, bots)
        for socket in sockets:
            socket.send(b'{"type":"move","move":"resign"}')
        async with asyncio.timeout(PATIENCE):
            await asyncio.gather(*(socket.over for socket in sockets))
        return figures
    finally:
        for socket in sockets:
            socket.close()


async def beside_sign_ins(ours: Ours) -> Figures:
    password, token = secrets.token_urlsafe(), secrets.token_hex(16)
    people = make_accounts(ours.server, SIGN_INS, password)
    headers = {"Cookie": f"csrftoken={token}", "Content-Type": "application/x-www-form-urlencoded"}

    async def sign_in(person: Account) -> list[float]:
        form = {"username": person.name, "password": password, "csrfmiddlewaretoken": token}
        began = asyncio.get_running_loop().time()
        answer = await fetch(ours.port, "/login/", headers, urlencode(form).encode())
        if answer.status != 302:
            raise BrokenRun(f"Signing in was answered with status {answer.status}.")
        return [asyncio.get_running_loop().time() - began]

    async def everyone() -> Figures:
        return {"last_sign_in_seconds": max(await together(map(sign_in, people)))}

    return await _probe(ours, LONGEST_SIGNING_IN, everyone)


async def watched_hall(ours: Ours, seconds: int, with_onlookers: bool) -> Figures:
    onlookers = []
    if with_onlookers:
        onlookers += [Onlooker("/", each.headers) for each in make_accounts(ours.server, LOBBIES)]
        onlookers += [Wall() for _ in range(WALLS)]
    try:
        for onlooker in onlookers:
            await onlooker.open(ours.port)
        figures = await human_pace(
            ours, WATCHED, seconds, lambda: sum(len(each.waits) for each in onlookers)
        )
        for onlooker in onlookers:
            if onlooker.failure:
                raise onlooker.failure
        return figures
    finally:
        for onlooker in onlookers:
            onlooker.close()


async def _probe(ours: Ours, longest: int, neighbour: Callable[[], Awaitable[Figures]]) -> Figures:
    """Time one table's moves, match after match without a gap, while the neighbour is busy."""
    hall = Hall(1 + round(longest / PROBE_THINKS / LENGTHS.start))
    latencies: list[float] = []
    await settle(ours)
    async with seated(ours, hall, hall.scripts("probe")) as tables:
        busy = asyncio.ensure_future(neighbour())
        for table in tables:
            while table.played < len(table.script) and not busy.done():
                latencies += await together([table.play(table.played + 1, lambda: PROBE_THINKS)])
        return await busy | latency_figures(latencies)


class Learner(WebSocket):
    """The person in seat 0 of a practice match."""

    def __init__(self, match_id: int, account: Account) -> None:
        super().__init__(f"/ws/matches/{match_id}/", account.headers)
        self.bot_moves = 0
        self.out: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self.over: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def on_text(self, payload: bytes) -> None:
        state = msgspec.json.decode(payload)
        if state["type"] != "state":
            return
        self.bot_moves = sum("by" in entry for entry in state["history"])
        if state["legal"]:
            move = {"type": "move", "move": baseline_choice(state), "version": state["version"]}
            self.send(msgspec.json.encode(move))
        for event, happened in ((self.out, state["places"][0]), (self.over, state["turn"] is None)):
            if happened and not event.done():
                event.set_result(None)
