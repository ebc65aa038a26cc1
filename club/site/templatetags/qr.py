from functools import lru_cache

import segno
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


@register.simple_tag
def qr_code(text: str, label: str) -> SafeString:
    """Inline SVG, black on white in either theme, as cameras need it."""
    # segno has no option for further attributes.
    opening = format_html('<svg role="img" aria-label="{}" shape-rendering="crispEdges"', label)
    return opening + mark_safe(_drawing(text).removeprefix("<svg"))


@lru_cache(maxsize=8)
def _drawing(text: str) -> str:
    code = segno.make_qr(text, error="m", encoding="utf-8")
    return code.svg_inline(light="#fff", omitsize=True, svgclass="qr", lineclass=None)
