"""The ASGI application."""

import os

import django
from django.apps import apps

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "club.server.settings")
if not apps.ready:  # A second set-up would drop the log file.
    django.setup()

# These import models, so they must wait for Django's set-up above.
from club.server.socket_routes import sockets
from club.server.web.asgi_messages import Receive, Scope, Send
from club.server.web.guard import Guard
from club.server.web.static_files import PREFIX, static_files
from club.server.web.view_threads import ViewThreads
from game.live.process import runtime

_views = ViewThreads()


async def unguarded(scope: Scope, receive: Receive, send: Send) -> None:
    runtime.start()  # Daphne has no lifespan events.
    if scope["type"] == "websocket":
        await sockets(scope, receive, send)
    elif scope["path"].startswith(PREFIX):
        await static_files(scope, receive, send)
    else:
        await _views(scope, receive, send)


# `serve` builds a guard of its own, with the organiser's flags.
application = Guard(unguarded)
