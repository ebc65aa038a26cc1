"""A lobby or wall page that keeps itself up to date, as club/site/static/site/regions.js does."""

import asyncio
import html
import re
import time
from collections.abc import Mapping

import orjson

from benchmarks.bench.web import fetch
from benchmarks.bench.websocket import BrokenRun, WebSocket

_REGION = re.compile(r'<[^<>]*\bdata-live="([^"]*)"[^<>]*>')
_SOURCE = re.compile(r'\bdata-src="([^"]*)"')


class Onlooker(WebSocket):
    def __init__(self, page: str, headers: Mapping[str, str]) -> None:
        super().__init__("/ws/site/", headers)
        self.fetched = 0
        self._page = page
        self._regions: list[tuple[set[str], str]] = []
        self._loading: dict[str, asyncio.Task[None]] = {}
        self._stale: set[str] = set()

    async def open(self, port: int) -> None:
        self._port = port
        page = await fetch(port, self._page, self._headers)
        for region in _REGION.finditer(page.body.decode()):
            source = _SOURCE.search(region[0])
            address = html.unescape(source[1]) if source else self._page
            self._regions.append((set(region[1].split()), address))
        if page.status != 200 or not self._regions:
            raise BrokenRun(f"{self._page} has no live region; its status is {page.status}.")
        await self.connect(port)

    def close(self) -> None:
        super().close()
        self._stale.clear()

    def on_text(self, payload: bytes) -> None:
        frame = orjson.loads(payload)
        if frame["type"] == "pong":
            topics = sorted(set().union(*(topics for topics, _ in self._regions)))
            self.send(orjson.dumps({"type": "follow", "topics": topics, "since": time.time()}))
        elif frame["type"] == "changed":
            self._stale |= {
                source for topics, source in self._regions if topics & {*frame["topics"]}
            }
            for source in self._stale - self._loading.keys():
                self._loading[source] = asyncio.create_task(self._load(source))

    async def _load(self, source: str) -> None:
        headers = {**self._headers, "X-Live-Region": "1", "Accept-Encoding": "gzip"}
        while source in self._stale:
            self._stale.remove(source)
            answer = await fetch(self._port, source, headers)
            self.fetched += 1
            if answer.status != 200:
                self.on_failure(BrokenRun(f"{source} was answered with status {answer.status}."))
        del self._loading[source]
