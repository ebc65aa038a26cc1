"""The devices on which a player is signed in. Each is one of Django's sessions.

No table lists them: it would lack the sign-ins of earlier releases, and put sessions' keys into
the backups that admins download.
"""

import hashlib
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from club.members.models import Player

# What a session says about its device.
NAME, LET_IN_BY = "device", "let_in_by"

# The first that a User-Agent contains. Most browsers also claim to be those after them.
_SYSTEMS = {
    **{each: each for each in ("iPhone", "iPad", "Android", "Windows")},
    **{"Macintosh": "Mac", "CrOS": "Chromebook", "Linux": "Linux"},
}
_BROWSERS = {
    **{"Edg": "Edge", "SamsungBrowser": "Samsung Internet", "OPR": "Opera", "Firefox": "Firefox"},
    **{"FxiOS": "Firefox", "CriOS": "Chrome", "Chrome": "Chrome", "Safari": "Safari"},
}


@dataclass(frozen=True)
class Device:
    session_key: str
    name: str
    last_used: datetime  # To within a day.
    let_in_by: Player | None

    @property
    def handle(self) -> str:
        """What a page calls it. The key itself would sign its reader in."""
        return hashlib.sha256(self.session_key.encode()).hexdigest()[:16]

    def sign_out(self) -> None:
        Session.objects.filter(pk=self.session_key).delete()


def device_name(request: HttpRequest) -> str:
    """Name a device, such as "iPhone, Safari". Empty if the browser is unknown."""
    agent = request.headers.get("User-Agent", "")
    found = (
        next((name for sign, name in signs.items() if sign in agent), "")
        for signs in (_SYSTEMS, _BROWSERS)
    )
    return ", ".join(filter(None, found))


def devices_of(player: Player) -> list[Device]:
    """The latest used first. It reads every session, so keep it out of locks and live regions."""
    store, lifetime = SessionStore(), timedelta(seconds=settings.SESSION_COOKIE_AGE)
    signed_in = str(player.pk), player.get_session_auth_hash()
    sessions = Session.objects.filter(expire_date__gt=timezone.now()).order_by("-expire_date")
    devices = []
    for key, encoded, expires in sessions.values_list("pk", "session_data", "expire_date"):
        data = store.decode(encoded)
        if (data.get(SESSION_KEY), data.get(HASH_SESSION_KEY)) == signed_in:
            steward = Player.objects.filter(pk=data.get(LET_IN_BY)).first()
            devices.append(Device(key, data.get(NAME, ""), expires - lifetime, steward))
    return devices
