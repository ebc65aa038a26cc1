"""Where links and forms lead."""

from urllib.parse import urlencode

from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme


def next_path(request: HttpRequest) -> str:
    """Where the visitor was going, if that is on this site."""
    target = request.POST.get("next") or request.GET.get("next", "")
    is_path = target.startswith("/") and target.isprintable() and len(target) <= 500
    return target if is_path and url_has_allowed_host_and_scheme(target, None) else ""


def leading_to(path: str, target: str) -> str:
    """The address of a page that leads on to `target` afterwards."""
    return f"{path}?{urlencode({'next': target}, safe='/')}" if target not in ("", "/") else path


def site_for_phones(request: HttpRequest) -> str:
    """The address in the join code, which need not be the one that this request came to."""
    return str(request.META["club.join_url"]()).rstrip("/")
