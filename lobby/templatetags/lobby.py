from typing import Any

from django import template
from django.db.models import Q

from game.models import Match
from lobby.models import Chair, Notice
from lobby.notices import notices_for
from lobby.whereabouts import Whereabouts, whereabouts_of

register = template.Library()


@register.simple_tag(takes_context=True)
def my_chairs(context: dict[str, Any]) -> list[Chair]:
    """The viewer's own chair and those kept for them, at tables that are not playing."""
    viewer_id = context["user"].pk
    chairs = Chair.objects.filter(Q(player_id=viewer_id) | Q(kept_for_id=viewer_id))
    waiting = chairs.exclude(table__match__status=Match.Status.LIVE)
    return list(waiting.select_related("table__host")) if viewer_id else []


@register.simple_tag(takes_context=True)
def my_notices(context: dict[str, Any]) -> list[Notice]:
    return list(notices_for(context["user"].pk))


@register.simple_tag(takes_context=True)
def whereabouts(context: dict[str, Any]) -> Whereabouts:
    """In the context of a match's outcome. The table page has them already."""
    known: Whereabouts | None = context.get("where")
    return known or whereabouts_of(context["match"], context["user"].pk, context["own_seat"])
