from functools import lru_cache
from itertools import groupby

import segno
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
def qr_code(text: str, label: str) -> SafeString:
    """Inline SVG, black on white in either theme, as cameras need it."""
    size, path = _drawing(text)
    return format_html(
        '<svg class="qr" viewBox="0 0 {0} {0}" role="img" aria-label="{1}" '
        'shape-rendering="crispEdges"><rect width="{0}" height="{0}" fill="#fff"/>'
        '<path stroke="#000" d="{2}"/></svg>',
        size,
        label,
        path,
    )


@lru_cache(maxsize=8)
def _drawing(text: str) -> tuple[int, str]:
    rows = list(segno.make_qr(text, error="m", encoding="utf-8").matrix_iter(border=4))
    strokes = []
    for y, row in enumerate(rows):
        x = 0
        for dark, modules in groupby(row):
            width = len(list(modules))
            if dark:
                strokes.append(f"M{x} {y}.5h{width}")
            x += width
    return len(rows), "".join(strokes)
