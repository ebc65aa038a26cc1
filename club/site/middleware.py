import time
from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import patch_cache_control

from club.site.models import Club
from club.site.navigation import leading_to

Responder = Callable[[HttpRequest], HttpResponse]


def club_context(get_response: Responder) -> Responder:
    """Serve each request in the club's time zone, noting what the page shell needs."""

    def middleware(request: HttpRequest) -> HttpResponse:
        # Taken before any query: the page's socket asks for the changes since then.
        request.META["club.began"] = time.time()
        club = request.META["club.settings"] = Club.load()
        with timezone.override(club.zone):
            response = get_response(request)
        if "X-Live-Region" in request.headers:
            response.headers["X-Rendered-At"] = repr(request.META["club.began"])
        if "Cache-Control" not in response.headers:
            patch_cache_control(response, private=True, no_cache=True)
        return response

    return middleware


def lead_back_to_forms(get_response: Responder) -> Responder:
    """When a form needs a sign-in, that leads back to the form's page, and not to its action."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.method == "POST":
            page = urlsplit(request.headers.get("Referer", "").partition(request.get_host())[2])
            target = urlsplit(response.headers.get("Location", ""))
            # The language and the theme also lead to signing in, if they are changed there.
            if page.path and page.path != target.path == settings.LOGIN_URL:
                response.headers["Location"] = leading_to(target.path, page.geturl())
        return response

    return middleware
