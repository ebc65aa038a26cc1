"""Who may use a view."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase

from club.members.models import Player

View = Callable[..., HttpResponseBase]


def player_of(request: HttpRequest) -> Player:
    """The signed-in player of a view that requires one."""
    if not isinstance(request.user, Player):
        raise PermissionDenied
    return request.user


def steward_required(view: View) -> View:
    """For stewards and admins."""
    return _requiring(lambda player: player.is_staff, view)


def admin_required(view: View) -> View:
    return _requiring(lambda player: player.is_superuser, view)


def _requiring(allowed: Callable[[Player], bool], view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not allowed(player_of(request)):
            raise PermissionDenied
        return view(request, *args, **kwargs)

    return login_required(guarded)
