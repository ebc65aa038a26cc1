"""Whether the sign-in behind an open socket still holds."""

from collections.abc import Collection
from typing import NamedTuple

from django.contrib.auth import get_user_model
from django.contrib.sessions.models import Session


class SignIn(NamedTuple):
    player_id: int
    session_key: str
    password_hash: str


def still_valid(sign_ins: Collection[SignIn]) -> set[SignIn]:
    """Those not ended by signing out, a new password or suspension."""
    players = get_user_model().objects.filter(
        pk__in={sign_in.player_id for sign_in in sign_ins}, is_active=True
    )
    hashes = dict(players.values_list("pk", "password"))
    sessions = Session.objects.filter(pk__in={sign_in.session_key for sign_in in sign_ins})
    keys = set(sessions.values_list("pk", flat=True))
    return {
        sign_in
        for sign_in in sign_ins
        if sign_in.session_key in keys and hashes.get(sign_in.player_id) == sign_in.password_hash
    }
