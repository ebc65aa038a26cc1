"""A page that keeps itself up to date, as club/site/static/site/regions.js does."""

import asyncio
import gzip
import html
import re
import time
from collections.abc import Mapping

import msgspec

from benchmarks.bench.web import fetch
from benchmarks.bench.websocket import BrokenRun, WebSocket

_REGION = re.compile(r'<\w+ id="([^"]*)"[^<>]*\bdata-live="([^"]*)"(?: data-src="([^"]*)")?')
_SENT_TO = re.compile(r'href="([^"]*)" data-go')
_GZIP = b"\x1f\x8b"


class Onlooker(WebSocket):
    def __init__(self, page: str, headers: Mapping[str, str]) -> None:
        super().__init__("/ws/site/", headers)
        self.waits: list[float] = []  # Seconds, for each page or region that it has fetched.
        self.sent_to: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        self._page = page
        self._regions: dict[str, tuple[set[str], str]] = {}
        self._followed: set[str] = set()
        self._loading: dict[str, asyncio.Task[None]] = {}
        self._stale: set[str] = set()

    async def open(self, port: int) -> None:
        self._port, self._since = port, time.time()
        await self._fetch(self._page, {})
        if not self._regions:
            raise self.failure or BrokenRun(f"{self._page} has no live region.")
        await self.connect(port)

    def close(self) -> None:
        super().close()
        for loading in self._loading.values():
            loading.cancel()

    def on_text(self, payload: bytes) -> None:
        frame = msgspec.json.decode(payload)
        if frame["type"] == "pong":
            self._follow()
        elif frame["type"] == "changed":
            changed = set(frame["topics"])
            self._stale |= {source for topics, source in self._regions.values() if topics & changed}
            for source in self._stale - self._loading.keys():
                self._loading[source] = asyncio.create_task(self._load(source))

    def _follow(self) -> None:
        wanted = set[str]().union(*(topics for topics, _ in self._regions.values()))
        if wanted != self._followed:
            self._followed = wanted
            self.send(
                msgspec.json.encode({"type": "follow", "topics": [*wanted], "since": self._since})
            )

    async def _load(self, source: str) -> None:
        while source in self._stale:
            self._stale.remove(source)
            await self._fetch(source, {"X-Live-Region": "1"})
            self._follow()
        del self._loading[source]

    async def _fetch(self, path: str, headers: Mapping[str, str]) -> None:
        began = time.perf_counter()
        sent = {**self._headers, **headers, "Accept-Encoding": "gzip"}
        status, body = await fetch(self._port, path, sent)
        self.waits.append(time.perf_counter() - began)
        if status != 200:
            self.on_failure(BrokenRun(f"{path} was answered with status {status}."))
        text = (gzip.decompress(body) if body.startswith(_GZIP) else body).decode()
        for name, topics, source in _REGION.findall(text):
            self._regions[name] = set(topics.split()), html.unescape(source) or self._page
        if (link := _SENT_TO.search(text)) and link[1] != self._page and not self.sent_to.done():
            self.sent_to.set_result(link[1])
