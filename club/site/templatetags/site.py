from typing import Any

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from club.site.inline_script import SCRIPT
from club.site.navigation import leading_to
from game.models import Seat
from game.templatetags.table import module

register = template.Library()


@register.simple_tag
def inline_script() -> str:
    return mark_safe(f"<script>{SCRIPT}</script>")


@register.simple_tag(takes_context=True)
def site_scripts(context: dict[str, Any]) -> str:
    request = context.get("request")
    return format_html(
        '<meta name="rendered-at" content="{}"><meta name="release" content="{}">'
        '<script defer src="{}"></script>{}',
        repr(request.META.get("club.began", 0)) if request else 0,
        # Reloading the answer to a form would send the form again.
        settings.RELEASE if request and request.method == "GET" else "",
        reverse("catalogue", args=[settings.STATIC_DIGEST, get_language()]),
        module("site/site.js"),
    )


@register.simple_tag(takes_context=True)
def way_back(context: dict[str, Any]) -> str:
    """The query for a link to signing in. It leads back here, or on to this page's own `next`."""
    request = context.get("request")
    here = request.get_full_path() if request and request.method == "GET" else ""
    return leading_to("", context.get("next", here))


@register.simple_tag(takes_context=True)
def current_seat(context: dict[str, Any]) -> Seat | None:
    """The seat in which the signed-in player is still playing."""
    user = context.get("user")
    if not user or not user.is_authenticated:
        return None
    return Seat.objects.filter(player=user, playing=True).first()
