"""The ASGI application."""

import os
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "club.server.settings")
_pages = get_asgi_application()

# These import models, so they must wait for Django's set-up above.
from club.server.socket_routes import sockets  # noqa: E402
from club.server.static_files import with_static_files  # noqa: E402
from game.live.runtime import runtime  # noqa: E402

_http = with_static_files(_pages)


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    runtime.start()  # Daphne has no lifespan events.
    await (sockets if scope["type"] == "websocket" else _http)(scope, receive, send)
