"""Takes the place of Django's `{% csrf_token %}` in all templates, so no form can lack a mark."""

import secrets
from typing import Any

from django import template
from django.utils.html import format_html

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: dict[str, Any]) -> str:
    """The token, and the mark by which `club.server.web.repeats` knows a form again."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="form_mark" value="{}">',
        context.get("csrf_token", ""),
        secrets.token_urlsafe(12),
    )
