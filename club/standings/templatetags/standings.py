from datetime import date

from django import template
from django.db.models import Exists
from django.utils import dateformat, formats
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import pgettext

from club.scoring.ranking import Row
from club.standings import leaderboard
from club.standings.models import RebuildRequest, Standing
from game.models import Match, Seat

register = template.Library()


@register.simple_tag(takes_context=True)
def standing_after(context: template.Context, match: Match, seat: Seat) -> Standing | None:
    """A seat's Standing after the match. The seats of one match share one query."""
    if match.status != Match.Status.FINISHED or match.kind not in Match.RATED_KINDS:
        return None
    if "standings" not in (loop := context["forloop"]):
        # During a rebuild they may be those of a result which has since been corrected.
        settled = Standing.objects.filter(~Exists(RebuildRequest.objects.all()))
        loop["standings"] = list(settled.filter(sequence=match.sequence or 0))
    return next((each for each in loop["standings"] if each.player_id == seat.player_id), None)


@register.simple_tag
def leaders(count: int) -> list[Row]:
    return leaderboard.active()[:count]


@register.filter
def signed(change: int) -> str:
    """A change of rating, with its sign and colour."""
    if change == 0:
        return "±0"
    tone, sign = ("up", "+") if change > 0 else ("down", "−")
    return format_html('<span class="{}">{}{}</span>', tone, sign, abs(change))


@register.filter
def day_and_month(day: date) -> str:
    return dateformat.format(day, pgettext("Django date format: day and month", "j M"))


@register.simple_tag
def score_cells(row: Row) -> SafeString:
    """A league row's cells, newest first. A template is too slow for a page of them."""
    point, cells = formats.get_format("DECIMAL_SEPARATOR"), []
    for score in reversed(row.scores):
        text = f"{score.points:.2f}".replace(".", point) if score else "–"
        if score and score.dropped:
            text = f"<del>{text}</del>"
        cells.append(f'<td class="num{" won" if score and score.won else ""}">{text}</td>')
    return mark_safe("".join(cells))
