from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils import translation
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST
from django.views.i18n import JavaScriptCatalog

from club.site.context import THEMES
from club.site.navigation import next_path

_OWN_APPS = [app for app in settings.INSTALLED_APPS if not app.startswith("django.")]


@cache_control(public=True, max_age=365 * 24 * 60 * 60, immutable=True)
def catalogue(request: HttpRequest, digest: str, language: str) -> HttpResponseBase:
    """The browser's translations. `digest` only keeps different releases apart in caches."""
    if language not in dict(settings.LANGUAGES):
        raise Http404
    with translation.override(language):
        return JavaScriptCatalog.as_view(packages=_OWN_APPS)(request)


@require_POST
def set_theme(request: HttpRequest) -> HttpResponse:
    response = redirect(next_path(request) or "/")
    if (theme := request.POST.get("theme")) in THEMES:
        response.set_cookie("theme", theme, max_age=settings.SESSION_COOKIE_AGE, samesite="Lax")
    else:
        response.delete_cookie("theme")
    return response
