"""Limits on a request while it arrives. Daphne stores a whole body before the club sees any."""

import io
import math
import time
from typing import Any

from daphne.http_protocol import WebRequest
from django.conf import settings
from django.utils.functional import lazy
from django.utils.translation import gettext
from twisted.web.http import HTTPChannel

from club.server.backups import pending
from club.server.web.messages import PLAIN_TEXT, in_language_of

# In seconds: for a whole request to arrive, and then for its answer.
ARRIVAL_TIMEOUT = 60
ANSWER_TIMEOUT = 300
# A browser shows an answer only once it has sent everything, so the rest is read and dropped.
LINGER = 10


def _too_large(most_bytes: int) -> str:
    return gettext("That is too large. The limit is %(size)d MB.") % {"size": most_bytes // 2**20}


class LimitedRequest(WebRequest):  # type: ignore[misc]
    first_line = b""

    def __init__(self, channel: Any, queued: bool = False) -> None:
        # Twisted would parse forms on the event loop, only for Django to parse them again.
        super().__init__(channel, queued, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        self.content = io.BytesIO()
        self._check_size(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._check_size(self.content.tell() + len(data))
        if not self.channel.refused:
            self.content.write(data)

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:
        if not self.channel.refused:
            self.channel.idle_since = math.inf
            super().requestReceived(command, path, version)

    def _check_size(self, size: int) -> None:
        most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        # That route holds a secret, so nobody else can make the server store so much.
        if size > most and self.first_line.startswith(f"POST {pending.upload_path()} ".encode()):
            most = pending.LARGEST_UPLOAD
        if size > most and not self.channel.refused:
            received = self.requestHeaders.getAllRawHeaders()
            headers = [(name.lower(), b",".join(values)) for name, values in received]
            self.channel.refuse_as_too_large(in_language_of(headers, lazy(_too_large, str)(most)))


class LimitedChannel(HTTPChannel):  # type: ignore[misc]
    requestFactory = LimitedRequest
    refused = False
    idle_since = math.inf  # And so it is while a request is being answered.
    _has_spoken = False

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
        super().lineReceived(line)
        if self.requests and not self.requests[-1].first_line:
            self.requests[-1].first_line = line

    def checkPersistence(self, request: Any, version: bytes) -> bool:
        if self.factory.is_busy:
            request.setHeader(b"Connection", b"close")
            return False
        return bool(super().checkPersistence(request, version))

    def requestDone(self, request: Any) -> None:
        self.idle_since = time.monotonic()
        super().requestDone(request)

    def resetTimeout(self) -> None:
        """Twisted would grant more time for every byte, and so wait for ever on a trickle."""

    def refuse_as_too_large(self, text: bytes) -> None:
        self.refused = True
        headers = [*PLAIN_TEXT, (b"Content-Length", b"%d" % len(text)), (b"Connection", b"close")]
        head = b"".join(b"%s: %s\r\n" % each for each in headers)
        self.write(b"HTTP/1.1 413 Content Too Large\r\n%s\r\n%s" % (head, text))
        self.callLater(LINGER, self.transport.loseConnection)
