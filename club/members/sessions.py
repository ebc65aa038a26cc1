"""Signing a device in."""

import secrets

from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from club.members import throttle
from club.members.models import Player
from club.site.navigation import next_path

_DEVICE_COOKIE = "device"


def sign_in(request: HttpRequest, player: Player, target: str = "") -> HttpResponse:
    token = request.META.get("CSRF_COOKIE")
    login(request, player)
    if token:  # Django has replaced it, which would spoil the forms in every tab that is open.
        request.META["CSRF_COOKIE"] = token
    response = HttpResponseRedirect(target or next_path(request) or "/")
    remember_device(response, player)
    if player.language:
        apply_language(response, player.language)
    return response


def remember_device(response: HttpResponse, player: Player) -> None:
    """Give the device its own allowance of guesses, until the password changes."""
    response.set_signed_cookie(
        _DEVICE_COOKIE,
        secrets.token_hex(8),
        salt=player.password,
        max_age=settings.SESSION_COOKIE_AGE,
        httponly=True,
        samesite="Lax",
    )


def apply_language(response: HttpResponse, language: str) -> None:
    if language:
        age = settings.LANGUAGE_COOKIE_AGE
        response.set_cookie(settings.LANGUAGE_COOKIE_NAME, language, max_age=age, samesite="Lax")
    else:
        response.delete_cookie(settings.LANGUAGE_COOKIE_NAME)


def password_is_right(request: HttpRequest, player: Player, password: str) -> bool:
    """Check a password, within the limit on guesses. Raises Refused.

    A device that was this player's has an allowance that others at its address cannot use up.
    """
    device = request.get_signed_cookie(_DEVICE_COOKIE, default=None, salt=player.password)
    source = device or throttle.address_of(request)
    return throttle.guess("password", source, player.pk, lambda: player.check_password(password))
