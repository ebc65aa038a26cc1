from django import template

from club.nights.models import Night

register = template.Library()


@register.simple_tag
def current_night() -> Night | None:
    return Night.current()
