"""Plain answers for failures that are not faults in the program."""

import sys

from django.db import DataError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults

from club.server.logs import UNAVAILABLE
from club.site.middleware import Responder


def server_error(request: HttpRequest) -> HttpResponse:
    if not isinstance(sys.exception(), UNAVAILABLE):
        return defaults.server_error(request)
    # Without the request, whose session and player would need the database.
    return HttpResponse(render_to_string("503.html"), status=503, headers={"Retry-After": "5"})


class ImpossibleValues:
    """Answers 400 or 404 to a request with a value that the database cannot even hold."""

    def __init__(self, get_response: Responder) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self._get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        # SQLite raises on an id of more than 64 bits, where there is simply no such row.
        if isinstance(error, OverflowError) and "too large" in str(error):
            return defaults.page_not_found(request, error)
        if isinstance(error, DataError) and "NUL" in str(error):  # In text, on PostgreSQL.
            return defaults.bad_request(request, error)
        return None
