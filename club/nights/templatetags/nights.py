from typing import Any

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.text import slugify
from django.utils.translation import get_language

from club.members.models import Player
from club.nights import wording
from club.nights.models import Attendance, Night
from club.nights.overview import Overview
from club.nights.round_time import timed_round
from club.site.models import Club

register = template.Library()
register.filter(wording.remark)
register.filter(wording.not_final)
register.filter(wording.where_it_counts)
register.simple_tag(timed_round)


@register.simple_tag(takes_context=True)
def tonight(context: dict[str, Any]) -> Overview | None:
    night = Night.tonight()
    return Overview(night, getattr(context.get("user"), "pk", None)) if night else None


@register.simple_tag
def spare_table_for(player: Player, club: Club) -> str:
    """The address of the table page to fetch beforehand, if the player is checked in."""
    here = Attendance.objects.filter(player=player, status=Attendance.Status.PRESENT)
    if not here.filter(night__is_open=True).exists():
        return ""
    key = slugify(f"{settings.RELEASE} {get_language()} {club.rules_key}")
    return reverse("spare_table", args=[key])
