from typing import Any

from django import template

from club.members.models import Player
from club.nights.history import deals_at
from club.nights.models import NightMatch
from club.nights.table_views import TableView
from club.results.deals import may_undo
from game.runtime import wall_time

register = template.Library()


@register.simple_tag(takes_context=True)
def scoresheet(context: dict[str, Any], view: TableView) -> dict[str, Any]:
    """The deals of a table with real cards, and what the reader may do about them."""
    reader, deals = context.get("user"), deals_at([view.table])[view.table.pk]
    if not isinstance(reader, Player):
        return {"deals": deals}
    last = deals[-1].stored if deals else None
    sits_here = reader.pk in (each.player_id for each in view.sitters)
    return {
        "deals": deals,
        "may_enter": reader.may_steward or (sits_here and not view.table.done),
        "undoable": last if last and may_undo(last, reader) else None,
        "rival": last and _rival(last, reader),
    }


def _rival(last: NightMatch, reader: Player) -> dict[str, Any] | None:
    """Who entered the last deal a moment ago, lest it be stored again as the next."""
    if not last.entered_by or last.entered_by == reader:
        return None
    age = wall_time.elapsed(last.match.started_at)
    return {"name": last.entered_by.username, "seconds": str(int(age.total_seconds()))}
