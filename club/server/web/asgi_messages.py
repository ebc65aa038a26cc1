"""ASGI's types, and the simplest answers."""

from collections.abc import Awaitable, Callable, Iterable
from typing import Any

from django.http import HttpRequest, parse_cookie
from django.utils import translation
from django.utils.translation import gettext_lazy as _

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[dict[str, Any]]]
Send = Callable[[dict[str, Any]], Awaitable[None]]
Application = Callable[[Scope, Receive, Send], Awaitable[None]]
Headers = list[tuple[bytes, bytes]]
Answer = tuple[int, Headers, bytes]  # A status, headers and a body.

PLAIN_TEXT: Headers = [
    (b"Content-Type", b"text/plain; charset=utf-8"),
    (b"X-Content-Type-Options", b"nosniff"),
    (b"Cache-Control", b"no-store"),
]
BUSY = _("The server is too busy. Try again in a moment.")


def header(headers: Iterable[tuple[bytes, bytes]], name: bytes) -> str:
    """All values of a lower-case header, joined by commas."""
    return b",".join(value for key, value in headers if key == name).decode("latin-1")


def in_language_of(headers: Headers, lazy_text: object) -> bytes:
    request = HttpRequest()
    request.META["HTTP_ACCEPT_LANGUAGE"] = header(headers, b"accept-language")
    request.COOKIES = parse_cookie(header(headers, b"cookie"))
    with translation.override(translation.get_language_from_request(request)):
        return f"{lazy_text}\n".encode()


async def answer(send: Send, status: int, headers: Headers, body: bytes) -> None:
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})


async def refuse(scope: Scope, send: Send, status: int, lazy_text: object) -> None:
    if scope["type"] == "websocket":
        await send({"type": "websocket.close"})
    else:
        await answer(send, status, PLAIN_TEXT, in_language_of(scope["headers"], lazy_text))
