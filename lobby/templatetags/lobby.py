from typing import Any

from django import template
from django.db.models import Q

from game.models import Match
from lobby.company import Company
from lobby.models import Chair, Table

register = template.Library()


@register.simple_tag(takes_context=True)
def my_chairs(context: dict[str, Any]) -> list[Chair]:
    """The viewer's own chair and those kept for them, at tables that are not playing."""
    viewer_id = context["user"].pk
    chairs = Chair.objects.filter(Q(player_id=viewer_id) | Q(kept_for_id=viewer_id))
    waiting = chairs.exclude(table__match__status=Match.Status.LIVE)
    return list(waiting.select_related("table__host")) if viewer_id else []


@register.simple_tag(takes_context=True)
def after_match(context: dict[str, Any], match: Match) -> dict[str, Any]:
    """What the viewer can do next. Only a page that saw the match live follows its table."""
    viewer_id = context["user"].pk
    followed = context.get("followed_table")
    tables = Table.objects.select_related("host", "match").defer("match__deal")
    table = tables.filter(Q(pk=followed) if followed else Q(match=match)).first()
    seats = list(match.seats.all())
    my_seat = next((seat for seat in seats if viewer_id and seat.player_id == viewer_id), None)
    levels = [seat.bot for seat in seats if seat.bot]
    return {
        "table": table,
        "follows": bool(table and (followed or match.is_live)),
        "company": Company.at(table, viewer_id) if table and not table.live_match else None,
        "is_out": bool(my_seat and not my_seat.playing),
        "practice_level": levels[0] if my_seat and len(levels) == len(seats) - 1 else "",
    }
