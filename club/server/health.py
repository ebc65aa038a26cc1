from django.conf import settings
from django.http import HttpRequest, JsonResponse


def healthz(request: HttpRequest) -> JsonResponse:
    in_memory = "InMemory" in settings.CHANNEL_LAYERS["default"]["BACKEND"]
    return JsonResponse({"status": "ok", "layer": "memory" if in_memory else "redis"})
