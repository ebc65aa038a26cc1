"""The content security policy: one known inline script, and nothing from outside the server."""

from django.http import HttpRequest, HttpResponse

from club.site import inline_script
from club.site.middleware import Responder


def content_security_policy(get_response: Responder) -> Responder:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # Older Safari does not count a socket to the same host as 'self'.
        host = request.get_host()
        response.headers["Content-Security-Policy"] = (
            f"default-src 'self'; connect-src 'self' ws://{host} wss://{host}; "
            f"script-src 'self' '{inline_script.DIGEST}'; "
            "img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; "
            "frame-ancestors 'none'"
        )
        return response

    return middleware
