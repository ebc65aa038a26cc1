"""Where a large body may be sent, and by whom. Both are settled before the body is read."""

import io
from typing import NamedTuple

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.urls import reverse

from club.members.models import Player
from club.server.backups import pending
from club.server.web.asgi_messages import Headers
from club.server.web.session_cookie import session_key_of


class Upload(NamedTuple):
    most_bytes: int
    opens_a_new_club: bool = False

    def is_allowed(self, headers: Headers) -> bool:
        """Whether the sender may upload, by the database. The view checks again."""
        if self.opens_a_new_club and not Player.objects.admins().exists():
            return True
        try:
            request = ASGIRequest({"method": "GET", "path": "/", "headers": headers}, io.BytesIO())
            request.session = SessionStore(session_key_of(request))
        except (DisallowedHost, ValueError):
            return False
        user = auth.get_user(request)
        return isinstance(user, Player) and user.may_act_as(Player.Role.ADMIN)


def upload_for(request_line: bytes) -> Upload | None:
    # That route holds a secret, which is the first admin's too.
    if request_line.startswith(f"POST {pending.upload_path()}".encode()):
        return Upload(pending.LARGEST_UPLOAD, opens_a_new_club=True)
    if request_line.startswith(f"POST {reverse('roster')}".encode()):
        return Upload(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
    return None
