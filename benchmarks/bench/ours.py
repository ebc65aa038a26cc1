"""Our server, with its defaults."""

import re
from collections.abc import Sequence
from pathlib import Path

import msgspec

from benchmarks.bench.contender import Contender
from benchmarks.bench.scripts import PLAYERS, Script
from benchmarks.bench.tables import ScriptedTable, Viewer
from benchmarks.bench.websocket import BrokenRun
from benchmarks.stage import Account, deal_matches, make_accounts
from game.engine import Move
from harness.server import DATABASE, ClubServer

_VERSION = re.compile(rb'"version":(\d+)')


class OurViewer(Viewer):
    def __init__(self, match_id: int, seat: int | None, account: Account | None) -> None:
        super().__init__(seat, f"/ws/matches/{match_id}/", account.headers if account else {})

    def on_text(self, payload: bytes) -> None:
        if b'"type":"state"' in payload and (version := _VERSION.search(payload)):
            self.saw(int(version[1]), payload)
        elif b'"type":"refused"' in payload:
            raise BrokenRun(f"A move was refused: {payload.decode()}")
        # The server stores that each player has opened the match; that is part of sitting down.
        if not self.seated.done() and b'"hold":"waiting"' not in payload:
            self.sit_down()

    def move_payload(self, move: Move, version: int) -> bytes:
        return msgspec.json.encode({"type": "move", "move": str(move), "version": version})

    def hand_and_places(self) -> tuple[list[str], list[int | None]]:
        state = msgspec.json.decode(self.latest)
        return state["hand"], state["places"]


class Ours(Contender):
    def __init__(self, folder: Path, workers: int = 1) -> None:
        super().__init__()
        self.server = ClubServer(folder, ["--workers", str(workers)], {DATABASE: ""})
        self.port = self.server.port
        self._players: list[Account] = []

    def start(self) -> None:
        self.pid = self.server.start().process.pid

    def stop(self) -> None:
        self.server.stop()

    def output(self) -> str:
        return self.server.output()

    async def deal(self, scripts: Sequence[Script], spectators: int) -> list[ScriptedTable]:
        self._players += make_accounts(self.server, PLAYERS * len(scripts) - len(self._players))
        groups = [self._players[n * PLAYERS :][:PLAYERS] for n in range(len(scripts))]
        match_ids = deal_matches(self.server, groups, [script.deal for script in scripts])
        return [
            ScriptedTable(
                script,
                [OurViewer(match_id, seat, account) for seat, account in enumerate(group)]
                + [OurViewer(match_id, None, None) for _ in range(spectators)],
            )
            for script, group, match_id in zip(scripts, groups, match_ids, strict=True)
        ]
