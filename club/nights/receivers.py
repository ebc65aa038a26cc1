"""How a night answers the apps below it."""

from datetime import timedelta
from typing import Any

from django.dispatch import receiver

from club.nights.for_the_lobby import availability_of, table_context_of
from club.nights.round_time import give_back
from club.nights.rounds import follow_clock
from game.models import Match
from game.signals import clock_corrected, play_resumed
from lobby.invitations import Availability, availability_wanted
from lobby.table_context import TableContext, table_context_wanted


@receiver(clock_corrected)
def keep_night_on_time(by: timedelta, **kwargs: Any) -> None:
    follow_clock(by)


@receiver(play_resumed)
def extend_round(lost: timedelta, **kwargs: Any) -> None:
    give_back(lost)


@receiver(table_context_wanted)
def find_table(match: Match, viewer_id: int | None, **kwargs: Any) -> TableContext | None:
    return table_context_of(match, viewer_id)


@receiver(availability_wanted)
def find_availability(player_id: int, **kwargs: Any) -> Availability | None:
    return availability_of(player_id)
