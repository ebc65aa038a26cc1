"""Who may use a view."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse

from club.members.models import Player

PageView = Callable[..., HttpResponseBase]


def player_of(request: HttpRequest) -> Player:
    """The signed-in player of a view that requires one."""
    if not isinstance(request.user, Player):
        raise PermissionDenied
    return request.user


def steward_required(view: PageView) -> PageView:
    """For stewards and admins."""
    return _requiring(lambda player: player.is_staff, view)


def admin_required(view: PageView) -> PageView:
    return _requiring(lambda player: player.is_superuser, view)


def _requiring(allowed: Callable[[Player], bool], view: PageView) -> PageView:
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        player = player_of(request)
        if not allowed(player):
            raise PermissionDenied
        if player.weak_password:
            return _ask_for_strong_password(request)
        return view(request, *args, **kwargs)

    return login_required(guarded)


def _ask_for_strong_password(request: HttpRequest) -> HttpResponse:
    target = request.get_full_path() if request.method == "GET" else "/organiser/"
    return redirect(f"{reverse('change_password')}?{urlencode({'next': target})}")
