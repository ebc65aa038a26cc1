"""The games, for pages that name or explain them."""

from django import template

from game.engine import GAMES, Rules
from game.signals import club_rules

register = template.Library()
register.simple_tag(club_rules)


@register.simple_tag
def all_games() -> list[Rules]:
    return list(GAMES.values())


@register.simple_tag
def other_games() -> list[Rules]:
    """The games that are not the club's, and so are named. Ask once for a list of matches."""
    own = club_rules()
    return [rules for rules in GAMES.values() if rules != own]
