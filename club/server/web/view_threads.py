"""Runs Django's views on a few threads that last.

Django's own ASGI handler starts a thread and a database connection for every request, without
limit, so a room full of phones reloading at once would starve the event loop that carries moves.
"""

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from django.core import signals
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.http import HttpResponseBase
from django.utils import translation

from club.server.web.asgi_messages import (
    BUSY,
    Answer,
    Headers,
    Receive,
    Scope,
    Send,
    answer,
    refuse,
)
from club.server.web.guard import MALFORMED
from club.server.web.repeats import NotYet
from club.server.web.shared_regions import SharedRegions
from game.runtime.routes import route_of

# Separate lanes, so that pages wait neither for password hashing nor for a locked database.
# Live regions come in crowds, and threads that read side by side hand the interpreter to and fro
# at every row. One thread serves the crowd sooner, and leaves more time for the moves.
THREADS = {"reading": 3, "regions": 1, "writing": 4, "passwords": 2}
MAX_WAITING = 2000
# In seconds: the first and the longest pause of a repeated form that waits for its answer.
FIRST_PAUSE, LONGEST_PAUSE = 0.05, 1.0


class ViewThreads(BaseHandler):
    """The ASGI application for pages: it queues each request in its lane."""

    def __init__(self) -> None:
        self.load_middleware()
        self._lanes = {name: ThreadPoolExecutor(size, name) for name, size in THREADS.items()}
        self._waiting = dict.fromkeys(THREADS, 0)
        self._shared = SharedRegions(partial(self._run_view, "regions"))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if (body := await _read_body(receive)) is None:
            return
        try:
            request = ASGIRequest(scope, io.BytesIO(body))
        except ValueError:
            await refuse(scope, send, 400, MALFORMED)
            return
        lane = _lane_for(request)
        if self._waiting[lane] >= MAX_WAITING:
            await refuse(scope, send, 503, BUSY)
            return
        self._waiting[lane] += 1
        shared = self._shared.covers(request)
        work = asyncio.ensure_future(
            self._shared.answer(request) if shared else self._run_view(lane, request, body)
        )
        hung_up: asyncio.Future[Any] = asyncio.ensure_future(receive())
        try:
            await asyncio.wait([work, hung_up], return_when=asyncio.FIRST_COMPLETED)
            if work.done():
                await answer(send, *work.result())
        finally:
            self._waiting[lane] -= 1
            hung_up.cancel()
            work.cancel()  # Nobody is left to read it. A view that has begun runs to its end.

    async def _run_view(self, lane: str, request: ASGIRequest, body: bytes = b"") -> Answer:
        """Get the answer from a thread. A repeat that has to wait does so here, holding none."""
        scope, pause = request.scope, FIRST_PAUSE
        threads = self._lanes[lane]
        while not (answered := await asyncio.wrap_future(threads.submit(self._respond, request))):
            await asyncio.sleep(pause)
            request, pause = ASGIRequest(scope, io.BytesIO(body)), min(2 * pause, LONGEST_PAUSE)
        return answered

    def _respond(self, request: ASGIRequest) -> Answer | None:
        signals.request_started.send(sender=type(self), scope=request.scope)
        response = self.get_response(request)
        try:
            if isinstance(response, NotYet):
                return None
            # Daphne would buffer a streamed answer whole in any case.
            body = b"".join(response)
            return response.status_code, _headers(response, request.is_secure()), body
        finally:
            response.close()
            translation.deactivate()
            # It refers to itself, so copies of its body would last until a full collection.
            vars(request).clear()


async def _read_body(receive: Receive) -> bytes | None:
    body = io.BytesIO()
    while (message := await receive())["type"] == "http.request":
        body.write(message.get("body", b""))
        if not message.get("more_body"):
            return body.getvalue()
    return None


def _lane_for(request: ASGIRequest) -> str:
    if request.method in ("GET", "HEAD"):
        return "regions" if "X-Live-Region" in request.headers else "reading"
    return "passwords" if route_of(request.path).hashes_passwords else "writing"


def _headers(response: HttpResponseBase, secure: bool) -> Headers:
    headers = [(name.encode("ascii"), value.encode("latin-1")) for name, value in response.items()]
    for cookie in response.cookies.values():
        cookie["secure"] = secure
        headers.append((b"Set-Cookie", cookie.OutputString().encode("ascii")))
    return headers
