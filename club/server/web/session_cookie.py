"""Gives each port its own session cookie, because browsers share cookies between a host's ports.

Programs use the plain `sessionid` (docs/protocol.md). It is read and written too, unless a
browser's may be another club's.
"""

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port


def session_key_of(request: HttpRequest) -> str | None:
    cookies = request.COOKIES
    return cookies.get(_own_name(request)) or cookies.get(settings.SESSION_COOKIE_NAME)


class SessionsByPort(SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        request.session = SessionStore(session_key_of(request))
        plain = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        # Asked before the view, because signing in or out ends the session.
        request.META["club.owns_plain_cookie"] = (
            not plain
            or plain == request.COOKIES.get(_own_name(request))
            or (request.method == "POST" and request.session.exists(plain))
        )

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        name, own_name = settings.SESSION_COOKIE_NAME, _own_name(request)
        response = super().process_response(request, response)
        if plain := response.cookies.get(name):
            if plain.value:
                response.cookies[own_name] = plain.value
                response.cookies[own_name].update(dict(plain))
            # A program sends no mark. It may know only this cookie, from a sign-in that has ended.
            for_program = request.method == "POST" and "form_mark" not in request.POST
            if not (request.META["club.owns_plain_cookie"] or (plain.value and for_program)):
                del response.cookies[name]
        if request.method != "POST" and request.session.is_empty():
            # A form may just have replaced the session, and this answer may arrive after its own.
            response.cookies.pop(name, None)
        elif own_name in request.COOKIES and request.session.is_empty():
            response.delete_cookie(own_name, samesite="Lax")
        return response


def _own_name(request: HttpRequest) -> str:
    _, port = split_domain_port(request.get_host())
    return f"{settings.SESSION_COOKIE_NAME}_{port}"
