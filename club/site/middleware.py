import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import patch_cache_control

from club.site.models import Club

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
