from typing import Any

from django import template

from club.members.access import is_steward
from club.organiser import desk

register = template.Library()

_PAGES_WITH_THE_DESK = ("/organiser/", "/nights/")


@register.simple_tag(takes_context=True)
def shows_desk(context: dict[str, Any]) -> bool:
    """Whether to draw the desk. A page fetched for its live regions leaves it to its own source."""
    request = context.get("request")
    return bool(
        request
        and request.path.startswith(_PAGES_WITH_THE_DESK)
        and "X-Live-Region" not in request.headers
        and is_steward(context.get("user"))
    )


@register.simple_tag
def waiting_at_desk() -> dict[str, Any]:
    everyone = desk.waiting()
    crowds = [each for each in everyone if each.is_in_crowd]
    last_of_crowd = max(crowds, key=lambda each: each.turn_at_address, default=None)
    return {"everyone": everyone, "last_of_crowd": last_of_crowd}
