from typing import Any

from django import template

from club.nights import wording
from club.nights.models import Night
from club.nights.overview import Overview
from club.nights.round_time import timed_round

register = template.Library()
register.filter(wording.remark)
register.filter(wording.not_final)
register.simple_tag(timed_round)


@register.simple_tag(takes_context=True)
def tonight(context: dict[str, Any]) -> Overview | None:
    night = Night.tonight()
    return Overview(night, getattr(context.get("user"), "pk", None)) if night else None
