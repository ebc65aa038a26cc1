from typing import Any

from django import template
from django.conf import settings
from django.utils.html import format_html
from django.utils.translation import gettext

from game.matches.lifecycle import current_match
from game.models import Match, Seat
from game.runtime.presence import presence
from lobby.dealing import held_by_matches
from lobby.invitations import Offer, offer_to
from lobby.models import Chair, Notice
from lobby.notices import notices_for
from lobby.practice import unfinished_practice
from lobby.table_context import TableContext, table_context_of

register = template.Library()


@register.simple_tag
def join_url() -> str:
    return settings.JOIN_URL


@register.simple_tag(takes_context=True)
def my_chair(context: dict[str, Any]) -> Chair | None:
    """The viewer's chair, if its table is not playing."""
    chairs = Chair.objects.filter(player_id=context["user"].pk)
    return chairs.exclude(table__match__status=Match.Status.LIVE).first()


@register.simple_tag(takes_context=True)
def my_invitation(context: dict[str, Any]) -> Offer | None:
    return offer_to(context["user"].pk)


@register.simple_tag(takes_context=True)
def ask_if_practising(context: dict[str, Any]) -> str:
    """An attribute for a form or button that may start a match, and so end a practice match."""
    if not ((player_id := context["user"].pk) and unfinished_practice(player_id)):
        return ""
    question = gettext("Your practice match ends when this one starts. Go on?")
    return format_html(' data-confirm="{}"', question)


@register.simple_tag
def never_opened(match: Match, seats: list[Seat]) -> list[str]:
    """The names of those whose absence keeps a finished match from being rated."""
    is_unrated = (match.status, match.kind) == (Match.Status.FINISHED, Match.Kind.FRIENDLY)
    return [seat.name for seat in seats if is_unrated and not seat.opened]


@register.simple_tag
def doing_now(player_id: int) -> dict[str, Any]:
    return {
        "match": current_match(player_id),
        "held": bool(held_by_matches([player_id])),
        "online": player_id in presence.online,
    }


@register.simple_tag(takes_context=True)
def my_notices(context: dict[str, Any]) -> list[Notice]:
    return list(notices_for(context["user"].pk))


@register.simple_tag(takes_context=True)
def table_context(context: dict[str, Any]) -> TableContext:
    """The table of the match whose outcome is in the context. The table page has it already."""
    known: TableContext | None = context.get("where")
    return known or table_context_of(context["match"], context["user"].pk, context["own_seat"])
