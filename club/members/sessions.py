"""Signing a device in, and keeping it so."""

import secrets
from contextlib import suppress
from datetime import datetime, timedelta

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.base import UpdateError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone

from club.members import desk, devices, throttle
from club.members.models import Player
from club.site.middleware import Responder
from club.site.navigation import next_path
from game.runtime import news

RENEWED_EVERY = timedelta(days=1)

_DEVICE_COOKIE = "device"
# What a session remembers. Those of earlier releases have none of it.
_RENEWED_AT, _KNOWN_SIGN_IN, _VOUCHED_FOR = "renewed_at", "known_sign_in", "vouched_for"


def sign_in(request: HttpRequest, player: Player, target: str = "") -> HttpResponse:
    """Sign the device in, tell the player's others, and lead on to where it was going."""
    desk.withdraw(request.session)
    token = request.META.get("CSRF_COOKIE")
    auth.login(request, player)
    if token:  # Django has replaced it, which would spoil the forms in every tab that is open.
        request.META["CSRF_COOKIE"] = token
    _note_use(request)
    note_sign_ins_seen(request, player)
    # At a table, the personal bar follows only what concerns the whole club.
    news.changed("club" if player.seats.filter(playing=True).exists() else f"player:{player.pk}")
    response = HttpResponseRedirect(target or next_path(request) or "/")
    remember_device(response, player)
    if player.language:
        apply_language(response, player.language)
    return response


def let_in(request: HttpRequest, player: Player, steward: Player, target: str) -> HttpResponse:
    """Sign in the device whose request the steward approved."""
    if not request.user.is_authenticated:
        # With these, Django keeps the key that asking has just made. So a second tab, or a phone
        # that never gets this answer, is signed in all the same.
        request.session[auth.SESSION_KEY] = str(player.pk)
        request.session[auth.HASH_SESSION_KEY] = player.get_session_auth_hash()
    response = sign_in(request, player, target)
    player.let_in_at = player.last_login
    Player.objects.filter(pk=player.pk).update(let_in_at=player.let_in_at)
    request.session[devices.LET_IN_BY] = steward.pk
    request.session[_VOUCHED_FOR] = player.get_session_auth_hash()
    request.session.save()
    return response


def asks_for_password(request: HttpRequest, player: Player) -> bool:
    """Whether the player's own device must give their password to change it, or to erase them.

    One that came through the desk need not, for as long as the forgotten password stays.
    """
    vouched_for = request.session.get(_VOUCHED_FOR) == player.get_session_auth_hash()
    return player.has_usable_password() and not vouched_for


def has_unseen_sign_in(request: HttpRequest, player: Player) -> bool:
    """Whether another device has signed in since this one was last told."""
    if known := request.session.get(_KNOWN_SIGN_IN):
        return bool(known != str(player.last_login))
    return player.let_in_at is not None


def note_sign_ins_seen(request: HttpRequest, player: Player) -> None:
    request.session[_KNOWN_SIGN_IN] = str(player.last_login)


def renew_by_use(get_response: Responder) -> Responder:
    """Middleware that gives a sign-in its whole time again, with one write a day."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code < 500 and _is_due(request):
            _note_use(request)
            # Saved here, because a full disk must not cost the page. It is then due again.
            request.session.modified = False
            with suppress(UpdateError):
                request.session.save()
                _renew_cookies(request, response)
        return response

    return middleware


def _is_due(request: HttpRequest) -> bool:
    session, player = request.session, request.user
    # Live regions share one thread, which must never wait to write.
    if not session.accessed or session.modified or "X-Live-Region" in request.headers:
        return False
    if not isinstance(player, Player):
        return False
    noted = session.get(_RENEWED_AT)
    renewed_at = datetime.fromisoformat(noted) if noted else player.last_login
    # Never by a clock that has gone back, which would shorten the sign-in.
    return renewed_at is None or timezone.now() - renewed_at > RENEWED_EVERY


def _note_use(request: HttpRequest) -> None:
    request.session[_RENEWED_AT] = timezone.now().isoformat()
    request.session[devices.NAME] = devices.device_name(request)


def _renew_cookies(request: HttpRequest, response: HttpResponse) -> None:
    name, key = settings.SESSION_COOKIE_NAME, request.session.session_key or ""
    response.set_cookie(name, key, settings.SESSION_COOKIE_AGE, httponly=True, samesite="Lax")
    language = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    if (
        language in dict(settings.LANGUAGES)
        and settings.LANGUAGE_COOKIE_NAME not in response.cookies
    ):
        apply_language(response, language)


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
