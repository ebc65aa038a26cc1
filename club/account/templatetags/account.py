from typing import Any

from django import template

from club.members import sessions
from club.members.models import Player

register = template.Library()


@register.simple_tag(takes_context=True)
def has_unseen_sign_in(context: dict[str, Any]) -> bool:
    user = context.get("user")
    return isinstance(user, Player) and sessions.has_unseen_sign_in(context["request"], user)
