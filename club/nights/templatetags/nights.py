"""What the panels that other apps include need to know."""

from typing import Any

from django import template

from club.nights.models import Night
from club.nights.overview import Overview

register = template.Library()


@register.simple_tag(takes_context=True)
def tonight(context: dict[str, Any]) -> Overview | None:
    night = Night.tonight()
    return Overview(night, _player_id(context)) if night else None


def _player_id(context: dict[str, Any]) -> int | None:
    return getattr(context.get("user"), "pk", None)
