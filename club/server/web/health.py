from django.db import connection
from django.http import HttpRequest, JsonResponse

from club.server.health import layer_name
from game.runtime.bus import bus


def healthz(request: HttpRequest) -> JsonResponse:
    """Answers 503, like every page, when the database cannot be read."""
    return JsonResponse(
        {
            "status": "ok",
            "layer": layer_name(),
            "layer_works": bus.layer_works,
            "database": connection.vendor,
        }
    )
