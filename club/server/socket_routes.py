"""Finds a socket's consumer, player and language."""

import io
import re
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.core.handlers.asgi import ASGIRequest
from django.db import Error as DatabaseFailure
from django.utils.translation import get_language_from_request

from club.site.consumer import SiteConsumer
from game.live import database
from game.live.consumer import MatchConsumer
from game.live.sign_ins import SignIn

_MATCH_PATH = re.compile(r"/ws/matches/([0-9]{1,15})/")


async def sockets(scope: dict[str, Any], receive: Any, send: Any) -> None:
    match_path = _MATCH_PATH.fullmatch(scope["path"])
    try:
        if not match_path and scope["path"] != "/ws/site/":
            raise LookupError
        scope["sign_in"], scope["language"] = await _identify(scope)
    except (LookupError, DatabaseFailure):
        await send({"type": "websocket.close"})
        return
    consumer = MatchConsumer(int(match_path[1])) if match_path else SiteConsumer()
    await consumer(scope, receive, send)


async def _identify(scope: dict[str, Any]) -> tuple[SignIn | None, str]:
    # Not Channels' AuthMiddlewareStack, which keeps a session and a Player for every socket.
    request = ASGIRequest(scope | {"method": "GET"}, io.BytesIO())
    language = get_language_from_request(request)
    session_key = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    if not session_key:
        return None, language
    request.session = SessionStore(session_key)
    user = await database.reading.run(auth.get_user, request)
    if not user.is_authenticated:
        return None, language
    return SignIn(user.pk, session_key, user.password), language
