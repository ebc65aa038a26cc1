"""How a night hears of time passing, of changed results, and of suspended or merged players."""

from datetime import timedelta
from typing import Any

from django.dispatch import receiver
from django.utils import timezone

from club.members.models import Player
from club.members.signals import player_withdrawn, players_merging
from club.nights.attendance import announce, present_at
from club.nights.models import Attendance, Chair, Disagreement, Night, NightMatch
from club.nights.real_cards import follow_change
from club.nights.rounds import advance, follow_clock
from club.nights.whereabouts import plans_of, whereabouts_of
from game.models import Match
from game.signals import clock_corrected, housekeeping, result_changed
from lobby.invitations import Plans, plans_wanted
from lobby.whereabouts import Whereabouts, table_wanted


@receiver(housekeeping)
def keep_night_moving(**kwargs: Any) -> None:
    advance()


@receiver(clock_corrected)
def keep_night_on_time(by: timedelta, **kwargs: Any) -> None:
    follow_clock(by)


@receiver(result_changed)
def follow_changed_deal(match: Match, **kwargs: Any) -> None:
    follow_change(match)


@receiver(table_wanted)
def find_table(match: Match, viewer_id: int | None, **kwargs: Any) -> Whereabouts | None:
    return whereabouts_of(match, viewer_id)


@receiver(plans_wanted)
def find_plans(player_id: int, **kwargs: Any) -> Plans | None:
    return plans_of(player_id)


@receiver(player_withdrawn)
def leave_night(player: Player, **kwargs: Any) -> None:
    if night := Night.current():
        present = present_at(night).filter(player=player)
        present.update(status=Attendance.Status.LEFT, since=timezone.now())
        announce()


@receiver(players_merging)
def move_nights_across(kept: Player, removed: Player, **kwargs: Any) -> None:
    for spare in Attendance.objects.filter(player=removed):
        own = Attendance.objects.filter(night=spare.night_id, player=kept).first()
        if own and (own.is_present or not spare.is_present):
            spare.delete()
        elif own:
            own.delete()
    Attendance.objects.filter(player=removed).update(player=kept)

    own_tables = Chair.objects.filter(player=kept).values("table")
    Chair.objects.filter(player=removed, table__in=own_tables).delete()
    Chair.objects.filter(player=removed).update(player=kept)
    _keep_one_open_chair(kept)
    NightMatch.objects.filter(entered_by=removed).update(entered_by=kept)
    Disagreement.objects.filter(by=removed).update(by=kept)
    announce()


def _keep_one_open_chair(player: Player) -> None:
    """Both accounts were seated in this round: the player stays where they were last dealt in."""
    chairs = Chair.objects.filter(player=player, table__done=False)
    deals = NightMatch.objects.filter(table__in=chairs.values("table"))
    last = deals.filter(match__seats__player=player, match__seats__opened=True).last()
    home = chairs.filter(table=last.table_id).first() if last else chairs.first()
    if home:
        chairs.exclude(pk=home.pk).delete()
