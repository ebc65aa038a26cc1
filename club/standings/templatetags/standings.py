from django import template
from django.utils.html import format_html

from club.standings import leaderboard
from club.standings.models import Standing
from game.models import Match, Seat

register = template.Library()


@register.simple_tag
def standing_after(match: Match, seat: Seat) -> Standing | None:
    if match.status != Match.Status.FINISHED or match.kind not in Match.RATED_KINDS:
        return None
    return Standing.objects.filter(sequence=match.sequence or 0, player=seat.player_id).first()


@register.simple_tag
def leaders(count: int) -> list[leaderboard.Line]:
    return leaderboard.all_time()[:count]


@register.filter
def signed(change: int) -> str:
    """A change of rating, with its sign and colour."""
    if change == 0:
        return "±0"
    tone, sign = ("up", "+") if change > 0 else ("down", "−")
    return format_html('<span class="{}">{}{}</span>', tone, sign, abs(change))
