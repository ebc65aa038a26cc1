from django import template

from club.server.addresses import join_url
from club.server.health import backup_is_due, server_health
from club.server.state import ServerState

register = template.Library()

register.simple_tag(backup_is_due)
register.simple_tag(join_url)
register.simple_tag(server_health)


@register.simple_tag
def server_notices() -> list[str]:
    return ServerState.load().notice_texts
