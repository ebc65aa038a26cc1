"""boardgame.io, with the game in benchmarks/peer/."""

import asyncio
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from benchmarks.bench.contender import Contender
from benchmarks.bench.scripts import PLAYERS, Script
from benchmarks.bench.tables import ScriptedTable, Viewer
from benchmarks.bench.web import fetch
from benchmarks.bench.websocket import BrokenRun
from game.engine import Move
from harness.services import free_port, is_listening
from harness.waiting import wait_until

FOLDER = Path(__file__).resolve().parents[1] / "peer"
OLDEST_NODE = 18
INSTALL_PATIENCE = 300

_STATE_ID = re.compile(rb'"_stateID":(\d+)')
# Socket.IO's packets: an event in the game's namespace, and joining that namespace.
_EVENT, _JOIN = b"42/durak,", b"40/durak,"
_encode = msgspec.json.Encoder(enc_hook=str).encode  # The hook is for cards.
_WITH_STATE = (_EVENT + b'["update"', _EVENT + b'["sync"')
# Engine.IO's.
_OPEN, _PING, _PONG = b"0", b"2", b"3"


def installed() -> bool:
    # npm writes this last, so an interrupted installation does not count.
    return (FOLDER / "node_modules" / ".package-lock.json").exists()


def prepare() -> str | None:
    """Install the peer if need be. Gives the reason if it cannot be measured."""
    node, npm = shutil.which("node"), shutil.which("npm")
    if not node:
        return "Node is not installed"
    version = subprocess.run([node, "--version"], capture_output=True, text=True).stdout
    if int(version.lstrip("v").partition(".")[0] or 0) < OLDEST_NODE:
        return f"it needs Node {OLDEST_NODE} or later"
    if installed():
        return None
    if not npm:
        return "npm is not installed"
    print("Installing boardgame.io with npm", file=sys.stderr)
    command = [npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund"]
    try:
        subprocess.run(command, cwd=FOLDER, stdout=sys.stderr, check=True, timeout=INSTALL_PATIENCE)
    except subprocess.SubprocessError:
        return "npm could not install it"
    return None


class PeerViewer(Viewer):
    """Sends what boardgame.io's own client sends, over the websocket transport alone."""

    def __init__(self, match_id: str, seat: int | None, credentials: str | None) -> None:
        super().__init__(seat, "/socket.io/?EIO=4&transport=websocket", {})
        self._match_id, self._credentials = match_id, credentials
        self._player_id = None if seat is None else str(seat)

    def on_text(self, payload: bytes) -> None:
        if payload.startswith(_WITH_STATE) and (state_id := _STATE_ID.search(payload)):
            self.saw(int(state_id[1]), payload)
            self.sit_down()
        elif payload == _PING:
            self.send(_PONG)
        elif payload.startswith(_OPEN):
            self.send(_JOIN)
        elif payload.startswith(_JOIN):
            sync = ["sync", self._match_id, self._player_id, self._credentials, PLAYERS]
            self.send(_EVENT + _encode(sync))

    def move_payload(self, move: Move, version: int) -> bytes:
        details = {
            "type": str(move.action),
            "args": move.cards,
            "playerID": self._player_id,
            "credentials": self._credentials,
        }
        action = {"type": "MAKE_MOVE", "payload": details}
        return _EVENT + _encode(["update", action, version, self._match_id, self._player_id])

    def hand_and_places(self) -> tuple[list[str], list[int | None]]:
        state = msgspec.json.decode(self.latest.removeprefix(_EVENT))[2]
        return state["G"]["hand"], state["ctx"].get("gameover", state["G"])["places"]


class Peer(Contender):
    def __init__(self, folder: Path, flat_file: bool) -> None:
        super().__init__()
        self.port = free_port()
        self._store = [str(folder / "store")] if flat_file else []
        self._output = folder / "output.txt"

    def start(self) -> None:
        # Nothing inherited may choose its store or change how Node runs.
        env = {k: v for k, v in os.environ.items() if not k.startswith(("NODE_", "FLATFILE_"))}
        with self._output.open("ab") as output:
            self._process = subprocess.Popen(
                ["node", str(FOLDER / "server.js"), str(self.port), *self._store],
                env=env | {"NODE_ENV": "production"},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        self.pid = self._process.pid
        wait_until(self._listens)

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()

    def output(self) -> str:
        return self._output.read_text("utf-8", errors="replace")

    async def deal(self, scripts: Sequence[Script], spectators: int) -> list[ScriptedTable]:
        few_at_once = asyncio.Semaphore(8)

        async def deal_one(script: Script) -> ScriptedTable:
            async with few_at_once:
                return await self._deal(script, spectators)

        return await asyncio.gather(*map(deal_one, scripts))

    async def _deal(self, script: Script, spectators: int) -> ScriptedTable:
        cards = {"hands": script.deal.hands, "trumps": script.deal.trumps}
        match_id = (await self._post("create", numPlayers=PLAYERS, setupData=cards))["matchID"]
        viewers = []
        for seat in range(PLAYERS):
            joined = await self._post(
                f"{match_id}/join", playerID=str(seat), playerName=f"Player {seat}"
            )
            viewers.append(PeerViewer(match_id, seat, joined["playerCredentials"]))
        viewers += [PeerViewer(match_id, None, None) for _ in range(spectators)]
        return ScriptedTable(script, viewers)

    async def _post(self, path: str, **fields: Any) -> Any:
        headers = {"Content-Type": "application/json"}
        answer = await fetch(self.port, f"/games/durak/{path}", headers, _encode(fields))
        if answer.status != 200:
            raise BrokenRun(f"boardgame.io answered {path} with {answer}.")
        return msgspec.json.decode(answer.body)

    def _listens(self) -> bool:
        if self._process.poll() is not None:
            raise BrokenRun("boardgame.io stopped.")
        return is_listening(self.port)
