"""Titles from before the club had the server."""

from club.members.models import Player
from club.results.logged import Logged
from club.site.action_log import log_action
from club.standings.models import EarlierChampion
from game.runtime import news
from game.runtime.locking import exclusive


def add_earlier_champion(year: int, name: str, title: str, by: Player | None) -> EarlierChampion:
    """A name that is no member's is kept as text."""
    with exclusive():
        player = Player.objects.filter(erased=False).meant(name)
        champion, is_new = EarlierChampion.objects.get_or_create(
            year=year, title=title, player=player, name="" if player else name
        )
        if is_new:
            log_action(by, Logged.CHAMPION_ADDED, player, year=year)
            news.changed("league")
    return champion


def remove_earlier_champion(champion_id: int, by: Player) -> None:
    with exclusive():
        if champion := EarlierChampion.objects.filter(pk=champion_id).first():
            log_action(by, Logged.CHAMPION_REMOVED, champion.player, year=champion.year)
            champion.delete()
            news.changed("league")
