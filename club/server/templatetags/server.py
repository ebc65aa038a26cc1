from django import template

from club.members.models import Player
from club.server.addresses import join_url
from club.server.health import backup_is_due, server_health
from club.server.notices import RATED_ANEW
from club.server.state import ServerState
from club.standings.models import RatingNotice

register = template.Library()

register.simple_tag(backup_is_due)
register.simple_tag(join_url)
register.simple_tag(server_health)


@register.simple_tag
def server_notices(admin: Player) -> list[str]:
    rated_anew = RatingNotice.objects.filter(admin=admin).exists()
    return ServerState.load().notice_texts + [str(RATED_ANEW)] * rated_anew
