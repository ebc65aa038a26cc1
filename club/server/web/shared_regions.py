"""Live regions that are the same for everybody: one run of the view answers a whole crowd."""

import asyncio
import io
from collections.abc import Awaitable, Callable

from django.core.handlers.asgi import ASGIRequest
from django.utils.translation import get_language_from_request

from club.server.web.asgi_messages import Answer, header
from game.runtime.routes import route_of

# In seconds. Pages that were told of a change together ask within about this long.
GATHER_FOR = 0.05

Key = tuple[str, tuple[tuple[bytes, bytes], ...]]  # A path, and all the headers that the view gets.


class SharedRegions:
    """Gathers requests, then runs their view once. So no answer is older than its request."""

    def __init__(self, run_view: Callable[[ASGIRequest], Awaitable[Answer]]) -> None:
        self._run_view = run_view
        self._gathering: dict[Key, asyncio.Task[Answer]] = {}

    def covers(self, request: ASGIRequest) -> bool:
        return request.method == "GET" and route_of(request.path).same_for_everyone

    async def answer(self, request: ASGIRequest) -> Answer:
        headers = _impersonal_headers(request)
        key = request.path, headers
        if key not in self._gathering:
            scope = {**request.scope, "headers": list(headers), "query_string": b""}
            stranger = ASGIRequest(scope, io.BytesIO())
            self._gathering[key] = asyncio.create_task(self._gather_and_run(key, stranger))
        # One asker who hangs up must not take the answer from the others.
        return await asyncio.shield(self._gathering[key])

    async def _gather_and_run(self, key: Key, request: ASGIRequest) -> Answer:
        await asyncio.sleep(GATHER_FOR)
        del self._gathering[key]
        return await self._run_view(request)


def _impersonal_headers(request: ASGIRequest) -> tuple[tuple[bytes, bytes], ...]:
    """The headers for the view: no cookies, so it cannot put anything personal in the answer."""
    sent = request.scope["headers"]
    return (
        (b"host", header(sent, b"host").encode("latin-1")),
        (b"accept-language", get_language_from_request(request).encode()),
        (b"accept-encoding", b"gzip" if "gzip" in header(sent, b"accept-encoding") else b""),
    )
