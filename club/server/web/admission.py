"""Who still gets in when the server holds as many phones as it can."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from club.server.web.capacity import capacity
from club.site.middleware import Responder
from game.models import Seat
from game.runtime.background import spawn
from game.runtime.presence import presence
from game.runtime.sockets import TOO_MANY, ClubSocket

# In seconds.
TRY_AGAIN_AFTER = 15
DEAD_AFTER = 10  # A page pings every two.


class Precedence(IntEnum):
    """How much a phone needs a socket. The higher gets in for longer."""

    NEWCOMER = 0
    REGULAR = 1  # Here already, or running the club.
    PLAYING = 2


def precedence_of(user: Any) -> Precedence:
    if not user.is_authenticated:
        return Precedence.NEWCOMER
    if Seat.objects.filter(player=user, playing=True).exists():
        return Precedence.PLAYING
    return (
        Precedence.REGULAR if user.is_staff or user.pk in presence.online else Precedence.NEWCOMER
    )


class Admission:
    """Counts this process's sockets, and decides which may open."""

    def __init__(self) -> None:
        self._sockets: dict[ClubSocket, Precedence] = {}

    @property
    def is_full(self) -> bool:
        return len(self._sockets) >= capacity().phones

    @property
    def is_filling(self) -> bool:
        return len(self._sockets) >= capacity().phones // 2

    @contextmanager
    def place_for(self, socket: ClubSocket, precedence: Precedence) -> Iterator[bool]:
        """Hold a place for the socket during the block. Gives whether there was one."""
        most = capacity().phones if precedence is Precedence.NEWCOMER else capacity().sockets
        if len(self._sockets) >= most and not (
            precedence is Precedence.PLAYING and self._displace()
        ):
            yield False
            return
        self._sockets[socket] = precedence
        try:
            yield True
        finally:
            self._sockets.pop(socket, None)

    def _displace(self) -> bool:
        """Close the socket that is missed least: a dead one, or else one that holds no seat."""
        long_ago = time.monotonic() - DEAD_AFTER
        spare = [s for s in self._sockets if s.is_open and (s.heard_at < long_ago or not s.plays)]
        if not spare:
            return False
        victim = min(spare, key=lambda each: (each.heard_at >= long_ago, self._sockets[each]))
        del self._sockets[victim]
        spawn(victim.end(TOO_MANY))
        return True


admission = Admission()


def turn_newcomers_away(get_response: Responder) -> Responder:
    """Middleware that tells newcomers when the club is full. Signing in stays open."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if (
            admission.is_full
            and request.method == "GET"
            and "text/html" in request.headers.get("Accept", "")
            and not request.path.startswith(("/login/", "/healthz"))
            and precedence_of(request.user) is Precedence.NEWCOMER
        ):
            page = render_to_string("server/full.html", {"phones": capacity().phones})
            headers = dict.fromkeys(("Refresh", "Retry-After"), str(TRY_AGAIN_AFTER))
            return HttpResponse(page, status=503, headers=headers)
        return get_response(request)

    return middleware
