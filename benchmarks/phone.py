"""A member's phone, which asks the server for what the real pages ask, and plays the baseline."""

import asyncio
import posixpath
import random
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import msgspec

from benchmarks.bench.onlookers import Onlooker, text_of
from benchmarks.bench.web import Answer, Connections
from benchmarks.bench.websocket import BrokenRun, WebSocket
from benchmarks.stage import Account
from harness.client import baseline_choice

THINKS = (1.0, 3.0)  # Seconds before each move: a brisk table.
PING_EVERY = 2.0

_FILE = re.compile(r'(?:href|src)="(/(?:static|catalogue)/[^"#]+)')
_IMPORT = re.compile(r'^import [^;]*?"(\.[^"]+)";', re.MULTILINE)
_SPARE_TABLE = re.compile(r'data-spare-table="([^"]+)"')
_MATCH = re.compile(r"/matches/(\d+)/")


@dataclass
class Hall:
    port: int
    fetches_files: bool
    sockets: list[WebSocket] = field(default_factory=list)
    move_waits: list[float] = field(default_factory=list)
    page_waits: list[float] = field(default_factory=list)


class Phone:
    def __init__(self, hall: Hall, account: Account) -> None:
        self.hall, self.headers = hall, account.headers
        self.connections = Connections(hall.port)
        self.asked_for: list[str] = []
        self.page_loads = 0
        self.matches: set[object] = set()
        self.had_cards_at = 0.0
        self.sent_to: asyncio.Queue[str] = asyncio.Queue()
        self._open: list[WebSocket] = []
        self._cached: set[str] = set()
        self._pace = random.Random(account.player_id)
        self._answered: tuple[object, int] = None, 0
        self._sent_at = 0.0

    async def load(self, address: str) -> None:
        self.close_page()
        self.page_loads += 1
        await self.keep(page := Page(self, address)).open(self.hall.port)
        await page.fetch_spare_table()

    async def browse(self) -> None:
        """Go wherever the server sends the phone, until cancelled."""
        try:
            while True:
                try:
                    await self.load(await asyncio.wait_for(self.sent_to.get(), PING_EVERY))
                except TimeoutError:
                    for socket in self._open:
                        socket.send(b'{"type": "ping"}')
        finally:
            self.close_page()
            self.connections.close()

    def keep(self, socket: Any) -> Any:
        self._open.append(socket)
        self.hall.sockets.append(socket)
        return socket

    def close_page(self) -> None:
        while self._open:
            self._open.pop().close()

    async def fetch_files(self, paths: list[str]) -> None:
        wanted = set(paths) - self._cached if self.hall.fetches_files else set()
        self._cached |= wanted
        await asyncio.gather(*map(self._fetch_file, wanted))

    def play(self, socket: WebSocket, match: object, frame: dict[str, Any]) -> None:
        if frame["type"] == "refused":
            raise BrokenRun(f"A frame was refused: {frame['code']}.")
        if frame["type"] != "state" or (match, frame["version"]) == self._answered:
            return
        self.had_cards_at = self.had_cards_at or time.perf_counter()
        self.matches.add(match)
        if self._sent_at:
            self.hall.move_waits.append(time.perf_counter() - self._sent_at)
        self._answered, self._sent_at = (match, frame["version"]), 0.0
        if frame["legal"]:
            # The night is of Pepan Durak, so it needs none of Dudák's fields, which a release that
            # is measured with `--against` may lack.
            suits = [card and card[0] for card in frame["trumps"]]
            seen = frame | {"trump_suits": suits, "beaters_if_declared": []}
            move = {"type": "move", "move": baseline_choice(seen), "version": frame["version"]}
            thinks = self._pace.uniform(*THINKS)
            asyncio.get_running_loop().call_later(thinks, self._send, socket, move)

    def _send(self, socket: WebSocket, move: dict[str, Any]) -> None:
        if not socket.transport.is_closing():
            self._sent_at = time.perf_counter()
            socket.send(msgspec.json.encode(move))

    async def _fetch_file(self, path: str) -> None:
        self.asked_for.append(path)
        answer = await self.connections.get(path, {"Accept-Encoding": "gzip"})
        if answer.status != 200:
            raise BrokenRun(f"{path} was answered with status {answer.status}.")
        imports = _IMPORT.findall(text_of(answer)) if path.endswith(".js") else []
        folder = posixpath.dirname(path)
        await self.fetch_files([posixpath.normpath(f"{folder}/{name}") for name in imports])


class Page(Onlooker):
    is_table_page = False
    _match: int | None = None
    _unfetched = _html = ""
    _is_leaving = _has_heading = False

    def __init__(self, phone: Phone, address: str) -> None:
        super().__init__(address, phone.headers)
        self._phone, self.waits = phone, phone.hall.page_waits

    async def get(self, path: str, headers: Mapping[str, str]) -> Answer:
        self._phone.asked_for.append(path)
        return await self._phone.connections.get(path, headers)

    async def before_scripts_run(self, page: str) -> None:
        self.is_table_page = "table_page.js" in page
        if self.is_table_page and (at := _MATCH.fullmatch(self.address)):
            self._match, self._path = int(at[1]), f"/ws{self.address}"
        self._html = page
        await self._phone.fetch_files(_FILE.findall(page))

    async def fetch_spare_table(self) -> None:
        if not self.is_table_page and (spare := _SPARE_TABLE.search(self._html)):
            static = _FILE.findall(self._html)[0].rsplit("/", 2)[0]
            await self._phone.fetch_files([f"{static}/lobby/spare_table.js"])
            table = await self.get(spare[1], {**self._phone.headers, "Accept-Encoding": "gzip"})
            await self._phone.fetch_files(_FILE.findall(text_of(table)))
            self.is_table_page = True

    def on_frame(self, frame: dict[str, Any]) -> None:
        if frame["type"] == "next" and not frame["opened"]:
            self._has_heading = bool(frame["heading"])
            self.go(f"/matches/{frame['match']}/")
        elif frame["type"] == "state" and self._unfetched and self._needs_regions(frame):
            self.load({self._unfetched})
            self._unfetched = ""
        self._phone.play(self, self._match, frame)
        super().on_frame(frame)

    def _needs_regions(self, state: dict[str, Any]) -> bool:
        is_decided = state["status"] != "live" or state["places"][state["seat"]]
        return is_decided or not self._has_heading

    def go(self, address: str) -> None:
        if self._is_leaving or address == self.address:
            return
        if self.is_table_page and (to := _MATCH.fullmatch(address)):
            self.address, self._match, self._unfetched = address, int(to[1]), f"{address}table/"
            self.send(msgspec.json.encode({"type": "open", "match": self._match}))
            self.repoint(self._unfetched)
        else:
            self._is_leaving = True
            self._phone.sent_to.put_nowait(address)
