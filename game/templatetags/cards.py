from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.translation import gettext

from game.wording import SUIT_NAMES, card_name

register = template.Library()


@register.simple_tag
def card(code: str) -> str:
    """Draw a card, or `back`, with its name for screen readers."""
    name = gettext("Face-down card") if code == "back" else card_name(code)
    return format_html(
        '<svg class="card" viewBox="0 0 100 150" role="img" aria-label="{}">'
        '<use href="{}#{}"/></svg>',
        name,
        static("game/deck.svg"),
        code,
    )


@register.simple_tag
def suit_sign(suit: str) -> str:
    """Draw a suit's sign. Screen readers skip it, so give them `suit_name`."""
    return format_html(
        '<svg class="suit" viewBox="0 0 100 100" aria-hidden="true"><use href="{}#suit-{}"/></svg>',
        static("game/deck.svg"),
        suit,
    )


@register.filter
def suit_name(suit: str) -> str:
    return str(SUIT_NAMES[suit])
