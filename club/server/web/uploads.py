"""Whether a large body may be sent, which is settled before it is read."""

import io
from urllib.parse import unquote

from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest

from club.server.web.asgi_messages import Headers
from club.server.web.session_cookie import session_key_of
from game.runtime.routes import Route, route_of


def route_posted_to(request_line: bytes) -> Route:
    method, _, rest = request_line.decode("latin-1").partition(" ")
    path = rest.partition(" ")[0].partition("?")[0]
    return route_of(unquote(path)) if method == "POST" else Route()


def may_upload(route: Route, headers: Headers) -> bool:
    try:
        request = ASGIRequest({"method": "GET", "path": "/", "headers": headers}, io.BytesIO())
        request.session = SessionStore(session_key_of(request))
    except (DisallowedHost, ValueError):
        return False
    return bool(route.upload and route.upload.is_allowed(auth.get_user(request), **route.arguments))
