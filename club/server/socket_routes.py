"""Finds a socket's consumer, player and language."""

import io
import re
from typing import Any

from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.core.handlers.asgi import ASGIRequest
from django.db import Error as DatabaseFailure
from django.utils.translation import get_language_from_request

from club.server.web.crowd import Need, crowd, need_of
from club.server.web.session_cookie import session_key_of
from game.live.consumer import PageConsumer
from game.runtime import database
from game.runtime.sign_ins import SignIn
from game.runtime.sockets import TOO_MANY

_MATCH_PATH = re.compile(r"/ws/matches/([0-9]{1,15})/")


async def sockets(scope: dict[str, Any], receive: Any, send: Any) -> None:
    match_path = _MATCH_PATH.fullmatch(scope["path"])
    match_id = int(match_path[1]) if match_path else None
    # Not Channels' AuthMiddlewareStack, which keeps a session and a Player for every socket.
    request = ASGIRequest(scope | {"method": "GET"}, io.BytesIO())
    scope["language"], session_key = get_language_from_request(request), session_key_of(request)
    try:
        if not match_path and scope["path"] != "/ws/site/":
            raise LookupError
        scope["sign_in"], need = (
            await database.reading.run(_identify, request, session_key)
            if session_key
            else (None, Need.NEWCOMER)
        )
    except (LookupError, DatabaseFailure):
        await send({"type": "websocket.close"})
        return
    del request  # This frame lives as long as the socket.
    consumer = PageConsumer(match_id)
    with crowd.place_for(consumer, need) as has_place:
        if has_place:
            await consumer(scope, receive, send)
        else:
            await send({"type": "websocket.accept"})
            await send({"type": "websocket.close", "code": TOO_MANY})


def _identify(request: Any, session_key: str) -> tuple[SignIn | None, Need]:
    request.session = SessionStore(session_key)
    user = auth.get_user(request)
    if not user.is_authenticated:
        return None, Need.NEWCOMER
    # With room to spare it does not matter, and is not worth a query.
    need = need_of(user) if crowd.is_filling else Need.REGULAR
    return SignIn(user.pk, session_key, user.password), need
