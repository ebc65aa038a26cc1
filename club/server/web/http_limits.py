"""Limits on a request while it arrives. Daphne stores a whole body before the club sees any."""

import io
from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest
from django.conf import settings
from django.utils.functional import lazy
from django.utils.translation import gettext
from twisted.web.http import HTTPChannel

from club.server.web.messages import PLAIN_TEXT, in_language_of

# In seconds: for a whole request to arrive, and then for its answer.
ARRIVAL_TIMEOUT = 60
ANSWER_TIMEOUT = 300
# A browser shows an answer only once it has sent everything, so the rest is read and dropped.
LINGER = 10


def _too_large() -> str:
    megabytes = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20
    return gettext("That is too large. The limit is %(size)d MB.") % {"size": megabytes}


class LimitedRequest(WebRequest):  # type: ignore[misc]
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
            super().requestReceived(command, path, version)

    def _check_size(self, size: int) -> None:
        if size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE and not self.channel.refused:
            received = self.requestHeaders.getAllRawHeaders()
            headers = [(name.lower(), b",".join(values)) for name, values in received]
            self.channel.refuse_as_too_large(in_language_of(headers, lazy(_too_large, str)()))


class LimitedChannel(HTTPChannel):  # type: ignore[misc]
    requestFactory = LimitedRequest
    refused = False

    def dataReceived(self, data: bytes) -> None:
        if not self.refused:
            super().dataReceived(data)

    def resetTimeout(self) -> None:
        """Twisted would grant more time for every byte, and so wait for ever on a trickle."""

    def refuse_as_too_large(self, text: bytes) -> None:
        self.refused = True
        headers = [*PLAIN_TEXT, (b"Content-Length", b"%d" % len(text)), (b"Connection", b"close")]
        head = b"".join(b"%s: %s\r\n" % each for each in headers)
        self.write(b"HTTP/1.1 413 Content Too Large\r\n%s\r\n%s" % (head, text))
        self.callLater(LINGER, self.transport.loseConnection)


class LimitedHTTPFactory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, addr: Any) -> LimitedChannel:
        channel = LimitedChannel()
        channel.factory, channel.timeOut = self, ARRIVAL_TIMEOUT
        return channel

    def log(self, request: Any) -> None:
        """No access log is kept, so Twisted need not format its lines."""
