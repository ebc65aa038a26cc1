"""A page that keeps itself up to date, as game/static/runtime/regions.js does."""

import asyncio
import gzip
import html
import re
import time
from collections.abc import Mapping
from itertools import count
from typing import Any

import msgspec

from benchmarks.bench.web import Answer, fetch
from benchmarks.bench.websocket import BrokenRun, WebSocket

WALL_ASKS_AT_LEAST_EVERY = 30  # Seconds.

_REGION = re.compile(r'<\w+\s+id="([^"]*)"[^<>]*\bdata-live="([^"]*)"(?:\s+data-src="([^"]*)")?')
_SENT_TO = re.compile(r'href="([^"]*)"\s+data-go')
_GZIP = b"\x1f\x8b"


def text_of(answer: Answer) -> str:
    return (gzip.decompress(answer.body) if answer.body.startswith(_GZIP) else answer.body).decode()


class Onlooker(WebSocket):
    rest_between_fetches = 0.0

    def __init__(self, address: str, headers: Mapping[str, str]) -> None:
        super().__init__("/ws/site/", headers)
        self.address = address
        self.waits: list[float] = []  # Seconds, for each page or region that it has fetched.
        self._regions: dict[str, tuple[set[str], str]] = {}
        self._followed: set[str] = set()
        self._loading: dict[str, asyncio.Task[None]] = {}
        self._stale: set[str] = set()
        self._is_connected = False

    async def open(self, port: int) -> None:
        self._port, self._since = port, time.time()
        page = await self._fetch(self.address, {})
        if not self._regions:
            raise self.failure or BrokenRun(f"{self.address} has no live region.")
        await self.before_scripts_run(page)
        await self.connect(port)

    async def before_scripts_run(self, page: str) -> None:
        pass

    async def get(self, path: str, headers: Mapping[str, str]) -> Answer:
        return await fetch(self._port, path, headers)

    def go(self, address: str) -> None:
        raise BrokenRun(f"{self.address} was sent to {address}.")

    def close(self) -> None:
        super().close()
        self._is_connected = False
        self._regions.clear()
        for loading in self._loading.values():
            loading.cancel()

    def on_text(self, payload: bytes) -> None:
        if not self._is_connected:
            self._is_connected = True
            self._follow(self._since)
        self.on_frame(msgspec.json.decode(payload))

    def on_frame(self, frame: dict[str, Any]) -> None:
        if frame["type"] == "changed":
            changed = set(frame["topics"])
            self.load({source for topics, source in self._regions.values() if topics & changed})

    def load(self, sources: set[str]) -> None:
        self._stale |= sources
        for source in self._stale - self._loading.keys():
            self._loading[source] = asyncio.create_task(self._load(source))

    def repoint(self, source: str) -> None:
        self._regions = {"personal-bar": ({"club", "round-time"}, source)}
        self._follow(self._since)

    def _follow(self, since: float) -> None:
        wanted = set[str]().union(*(topics for topics, _ in self._regions.values()))
        if self._is_connected and wanted != self._followed:
            self._followed = wanted
            self.send(msgspec.json.encode({"type": "follow", "topics": [*wanted], "since": since}))

    async def _load(self, source: str) -> None:
        while source in self._stale:
            self._stale.remove(source)
            await self._fetch(source, {"X-Live-Region": "1"})
            await asyncio.sleep(self.rest_between_fetches)
        del self._loading[source]

    async def _fetch(self, path: str, headers: Mapping[str, str]) -> str:
        began = time.perf_counter()
        answer = await self.get(path, {**self._headers, **headers, "Accept-Encoding": "gzip"})
        self.waits.append(time.perf_counter() - began)
        if answer.status != 200:
            self.on_failure(BrokenRun(f"{path} was answered with status {answer.status}."))
        if headers and path not in (source for _, source in self._regions.values()):
            return ""  # The page has turned to another match meanwhile.
        text = text_of(answer)
        for name, topics, source in _REGION.findall(text):
            self._regions[name] = set(topics.split()), html.unescape(source) or self.address
        self._follow(float(answer.header("X-Rendered-At") or self._since))
        if (link := _SENT_TO.search(text)) and link[1] != self.address:
            self.go(link[1])
        return text


class Wall(Onlooker):
    """The wall's page, which also asks as time passes. It features no table."""

    rest_between_fetches = 1.0

    def __init__(self) -> None:
        super().__init__("/tv/", {})
        self._is_timed = False
        self._ticking: asyncio.Task[None] | None = None

    async def open(self, port: int) -> None:
        await super().open(port)
        self._ticking = asyncio.create_task(self._tick())

    def close(self) -> None:
        super().close()
        if self._ticking:
            self._ticking.cancel()

    async def _tick(self) -> None:
        for seconds in count(1):
            await asyncio.sleep(1)
            if self._is_timed or seconds % WALL_ASKS_AT_LEAST_EVERY == 0:
                self.on_frame({"type": "changed", "topics": ["wall"]})

    async def _fetch(self, path: str, headers: Mapping[str, str]) -> str:
        text = await super()._fetch(path, headers)
        if 'id="wall-stage"' in text:
            self._is_timed = " data-timed>" in text
        return text
