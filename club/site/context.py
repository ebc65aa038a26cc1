from typing import Any

from django.http import HttpRequest

from club.site.models import Club

THEMES = ("light", "dark")


def site(request: HttpRequest) -> dict[str, Any]:
    theme = request.COOKIES.get("theme")
    return {
        "club": request.META.get("club.settings") or Club(),
        "theme": theme if theme in THEMES else "",
    }
