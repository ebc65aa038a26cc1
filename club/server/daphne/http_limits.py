"""Limits on a request while it arrives. Daphne stores a whole body before the club sees any."""

import io
import math
import time
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

from daphne.http_protocol import WebRequest
from django.db import Error as DatabaseFailure
from django.utils.functional import lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from twisted.web.http import HTTPChannel

from club.server.web.asgi_messages import BUSY, PLAIN_TEXT, Headers, in_language_of
from club.server.web.uploads import may_upload, route_posted_to
from game.runtime import database
from game.runtime.background import spawn
from game.runtime.routes import Route

# In seconds: for a whole request to arrive, and then for its answer.
ARRIVAL_TIMEOUT = 60
ANSWER_TIMEOUT = 300
# A browser shows an answer only once it has sent everything, so the rest is read and dropped.
LINGER = 10

# In bytes. An everyday form is smaller than its headers, and is never turned away for others.
SMALL_BODY = 4 * 2**10
LARGEST_FORM = 64 * 2**10

LONG_HEADERS = _("The address or the headers of that request are too long. The limit is 16 KB.")
NOT_ALLOWED = _("Only an organiser who may use this page can send so much. Sign in first.")


@dataclass
class Allowance:
    """How many more bytes of bodies this process may hold, from arrival to answer."""

    left: int


# Apart, so that visitors cannot keep an organiser's upload out.
_for_forms, _for_uploads = Allowance(16 * 2**20), Allowance(110 * 2**20)


def _too_large(most_bytes: int) -> str:
    size = f"{most_bytes // 2**20} MB" if most_bytes >= 2**20 else f"{most_bytes // 2**10} KB"
    return gettext("That is too large. The limit is %(size)s.") % {"size": size}


class LimitedRequest(WebRequest):  # type: ignore[misc]
    """Refuses a body that is too large for its route, its sender or the memory left."""

    first_line = b""

    def __init__(self, channel: Any, queued: bool = False) -> None:
        # Twisted would parse forms on the event loop, only for Django to parse them again.
        super().__init__(channel, queued, parsePOSTFormSubmission=False)
        self._most, self._allowance, self._held = LARGEST_FORM, _for_forms, 0
        self.notifyFinish().addBoth(lambda _outcome: self._hold(0))

    def gotLength(self, length: int | None) -> None:
        self.content = io.BytesIO()
        self._check_size(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        if self.channel.refused:
            return
        self.content.write(data)
        size = self.content.tell()
        self._hold(size if size > SMALL_BODY else 0)
        self._check_size(size)
        if self._held and self._allowance.left < 0:
            self.refuse(HTTPStatus.SERVICE_UNAVAILABLE, BUSY)

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:
        if not self.channel.refused:
            self.channel.idle_since = math.inf
            super().requestReceived(command, path, version)
            self.content = io.BytesIO()  # Daphne has copied it.
            if self.transport is None:
                self._hold(0)  # It has become a socket, and so never finishes.

    def refuse(self, status: HTTPStatus, lazy_text: object) -> None:
        self._hold(0)
        self.content = io.BytesIO()
        self.channel.refuse(status, in_language_of(self._received_headers(), lazy_text))

    def _check_size(self, size: int) -> None:
        if size > self._most == LARGEST_FORM and (route := route_posted_to(self.first_line)).upload:
            self._hold(0)
            self._most, self._allowance = route.upload.most_bytes, _for_uploads
            self.channel.transport.pauseProducing()
            spawn(self._admit(route, self.channel.transport))
        if size > self._most:
            self.refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, lazy(_too_large, str)(self._most))

    async def _admit(self, route: Route, transport: Any) -> None:
        status, text = HTTPStatus.REQUEST_ENTITY_TOO_LARGE, NOT_ALLOWED
        try:
            allowed = await database.reading.run(may_upload, route, self._received_headers())
        except DatabaseFailure:
            allowed, status, text = False, HTTPStatus.SERVICE_UNAVAILABLE, BUSY
        finally:
            transport.resumeProducing()
        # What came in one piece is with its view by now.
        if not allowed and transport.connected and not self.path:
            self.refuse(status, text)

    def _hold(self, size: int) -> None:
        self._allowance.left += self._held - size
        self._held = size

    def _received_headers(self) -> Headers:
        received = self.requestHeaders.getAllRawHeaders()
        return [(name.lower(), b",".join(values)) for name, values in received]


class LimitedChannel(HTTPChannel):  # type: ignore[misc]
    """One HTTP connection, with limits on its headers and its time."""

    requestFactory = LimitedRequest
    refused = False
    idle_since = math.inf  # And so it is while a request is being answered.
    _has_spoken = False
    _header_bytes = 0

    def connectionMade(self) -> None:
        super().connectionMade()
        self.idle_since = time.monotonic()
        self.factory.transports.add(self.transport)

    def dataReceived(self, data: bytes) -> None:
        if self.idle_since != math.inf:
            self.idle_since = time.monotonic()
        if not self._has_spoken and not data[:1].isalpha() and not data[:1].isspace():
            # Such as a browser that tries https:// first, and falls back once that has failed.
            self.refused = True
            self.loseConnection()
        self._has_spoken = True
        if not self.refused:
            super().dataReceived(data)

    def lineReceived(self, line: bytes) -> None:
        self._header_bytes = self._header_bytes + len(line) if line else 0
        if self._header_bytes > self.totalHeadersSize:
            self.lineLengthExceeded(line)
        if self.refused:
            return
        super().lineReceived(line)
        if self.requests and not self.requests[-1].first_line:
            self.requests[-1].first_line = line

    def lineLengthExceeded(self, line: bytes) -> None:
        """Refuse it. Twisted would hang up with data unread, which loses the answer."""
        if self.requests:
            self.requests[-1].refuse(HTTPStatus.BAD_REQUEST, LONG_HEADERS)
        else:
            self.refuse(HTTPStatus.BAD_REQUEST, in_language_of([], LONG_HEADERS))

    def checkPersistence(self, request: Any, version: bytes) -> bool:
        if self.factory.is_busy:
            request.setHeader(b"Connection", b"close")
            return False
        return bool(super().checkPersistence(request, version))

    def requestDone(self, request: Any) -> None:
        self.idle_since = time.monotonic()
        super().requestDone(request)

    def resetTimeout(self) -> None:
        """Grant no more time. Twisted would for every byte, and so wait for ever on a trickle."""

    def refuse(self, status: HTTPStatus, text: bytes) -> None:
        if self.refused:
            return
        self.refused = True
        headers = [*PLAIN_TEXT, (b"Content-Length", b"%d" % len(text)), (b"Connection", b"close")]
        head = b"".join(b"%s: %s\r\n" % each for each in headers)
        self.write(b"HTTP/1.1 %d %s\r\n%s\r\n%s" % (status, status.phrase.encode(), head, text))
        self.callLater(LINGER, self.transport.loseConnection)
