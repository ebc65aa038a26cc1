"""What the panels that other apps include need to know."""

from dataclasses import dataclass
from typing import Any

from django import template

from club.nights.models import Night, NightMatch, NightTable
from club.nights.overview import Overview, TableView
from game.models import Match

register = template.Library()


@dataclass(frozen=True)
class NightDeal:
    overview: Overview
    view: TableView
    sits_here: bool


class HiddenDeal:
    """The page shows no result yet, so what belongs under it is neither read nor kept fresh."""

    hidden = True


@register.simple_tag(takes_context=True)
def tonight(context: dict[str, Any]) -> Overview | None:
    night = Night.tonight()
    return Overview(night, _player_id(context)) if night else None


@register.simple_tag(takes_context=True)
def night_deal(context: dict[str, Any], match: Match) -> NightDeal | HiddenDeal | None:
    """None for a match that is no part of a night."""
    deals, player_id = NightMatch.objects.filter(match=match), _player_id(context)
    if match.is_live and not (
        player_id and match.seats.filter(player=player_id, playing=False).exists()
    ):
        return HiddenDeal() if deals.exists() else None
    if not (deal := deals.select_related("table__round__night").first()):
        return None
    overview = Overview(deal.table.round.night, player_id)
    for view in overview.views_of(NightTable.objects.filter(pk=deal.table_id)):
        sits_here = any(sitter.player_id == player_id for sitter in view.sitters)
        return NightDeal(overview, view, sits_here)
    return None


def _player_id(context: dict[str, Any]) -> int | None:
    return getattr(context.get("user"), "pk", None)
