"""How a night answers the apps below it."""

from datetime import timedelta
from typing import Any

from django.dispatch import receiver

from club.nights.round_time import give_back
from club.nights.rounds import follow_clock
from club.nights.whereabouts import plans_of, whereabouts_of
from game.models import Match
from game.signals import clock_corrected, play_resumed
from lobby.invitations import Plans, plans_wanted
from lobby.whereabouts import Whereabouts, table_wanted


@receiver(clock_corrected)
def keep_night_on_time(by: timedelta, **kwargs: Any) -> None:
    follow_clock(by)


@receiver(play_resumed)
def extend_round(lost: timedelta, **kwargs: Any) -> None:
    give_back(lost)


@receiver(table_wanted)
def find_table(match: Match, viewer_id: int | None, **kwargs: Any) -> Whereabouts | None:
    return whereabouts_of(match, viewer_id)


@receiver(plans_wanted)
def find_plans(player_id: int, **kwargs: Any) -> Plans | None:
    return plans_of(player_id)
