"""Finds a socket's consumer, player and language."""

import io
from typing import Any

from channels.auth import get_user
from channels.routing import URLRouter
from django.contrib.sessions.backends.db import SessionStore
from django.core.handlers.asgi import ASGIRequest
from django.db import Error as DatabaseFailure
from django.urls import re_path
from django.utils.translation import get_language_from_request

from club.server.web.admission import Precedence, admission, precedence_of
from club.server.web.session_cookie import session_key_of
from game.live.consumer import PageConsumer
from game.runtime import database
from game.runtime.sign_ins import SignIn
from game.runtime.sockets import TOO_MANY


async def _page_socket(scope: dict[str, Any], receive: Any, send: Any) -> None:
    try:
        precedence = await _identify(scope)
    except DatabaseFailure:
        await _reject(scope, receive, send)
        return
    match = scope["url_route"]["kwargs"].get("match")
    consumer = PageConsumer(match and int(match))
    with admission.place_for(consumer, precedence) as has_place:
        if has_place:
            await consumer(scope, receive, send)
        else:
            await send({"type": "websocket.accept"})
            await send({"type": "websocket.close", "code": TOO_MANY})


async def _reject(scope: dict[str, Any], receive: Any, send: Any) -> None:
    await send({"type": "websocket.close"})


async def _identify(scope: dict[str, Any]) -> Precedence:
    request = ASGIRequest(scope | {"method": "GET"}, io.BytesIO())
    scope["language"], scope["sign_in"] = get_language_from_request(request), None
    # Channels' session middleware knows one cookie's name, and ours depends on the port.
    if not (key := session_key_of(request)):
        return Precedence.NEWCOMER
    with_session: Any = {"session": SessionStore(key)}  # Not in `scope`, which lasts for hours.
    user: Any = await get_user(with_session)
    if not user.is_authenticated:
        return Precedence.NEWCOMER
    # The players can see the wall, so it gets nobody's seat, whoever has signed in on it.
    if request.GET.get("as") != "spectator":
        scope["sign_in"] = SignIn(user.pk, key, user.password)
    # With room to spare it does not matter, and is not worth a query.
    return (
        await database.reading.run(precedence_of, user)
        if admission.is_filling
        else Precedence.REGULAR
    )


_ROUTES: dict[str, Any] = {
    r"^ws/site/$": _page_socket,
    r"^ws/matches/(?P<match>[0-9]{1,15})/$": _page_socket,
    r"": _reject,
}
sockets: Any = URLRouter([re_path(route, handler) for route, handler in _ROUTES.items()])
