"""A night from opening to podium. Every step checks under the lock, so is safe to take twice."""

import random
from datetime import timedelta

from django.db.models import F, Value
from django.db.models.functions import Least
from django.utils import timezone
from django.utils.translation import gettext

from club.nights.attendance import announce, present_at, present_ids
from club.nights.models import IS_PLAYED, MAX_ROUNDS, Chair, Night, NightMatch, NightTable, Round
from club.nights.round_time import pause_clocks, postpone_time
from club.nights.seating import seat
from club.nights.situation import Situation
from club.nights.tables import cut_table
from club.site.models import Club
from game.runtime import news
from game.runtime.locking import exclusive
from game.runtime.refused import Refused


def open_night(night: Night) -> None:
    with exclusive():
        if current := Night.current():
            raise Refused(
                "night_open",
                gettext("“%(night)s” is still open. Finish it first.") % {"night": current},
            )
        night.rules_key = Club.load().rules_key
        night.save()
        announce()


def start_round(night: Night, number: int, rng: random.Random | None = None) -> None:
    """Seat the round `number`, which the caller saw as next, so a second tap starts nothing."""

    def players() -> set[int]:
        require_open(night)
        now = Situation(night)
        if now.playing or number != now.next_round:
            raise Refused("round_started", gettext("That round has already started."))
        if number > night.last_round:
            raise Refused("no_rounds_left", gettext("All the rounds have been played."))
        if now.next_players < 2:
            raise Refused(
                "too_few",
                gettext("A final needs two players who have a score and are checked in.")
                if now.final_is_next
                else gettext("A round needs at least two players who are checked in."),
            )
        return {row.player for row in now.finalists} if now.final_is_next else present_ids(night)

    seat(night, number, players, rng or random.Random())


def waiting_ids(night: Night, current: Round) -> set[int]:
    """Those who are checked in, have no open table and have played no deal in this round."""
    if current.is_final:
        return set()
    seated = Chair.objects.filter(table__round=current, table__done=False)
    deals = NightMatch.objects.filter(IS_PLAYED, table__round=current)
    waiting = (
        present_at(night)
        .exclude(player__in=seated.values("player"))
        .exclude(player__in=deals.values("match__seats__player"))
    )
    return set(waiting.values_list("player", flat=True))


def seat_waiting(night: Night, number: int) -> None:
    """Give latecomers, and players who were left alone, tables of their own in this round."""

    def players() -> set[int]:
        require_open(night)
        current = night.rounds.filter(number=number, ended_at=None).first()
        if not current or len(waiting := waiting_ids(night, current)) < 2:
            raise Refused("too_few", gettext("Fewer than two players are waiting for a table."))
        return waiting

    seat(night, number, players, random.Random())


def plan_rounds(night: Night, rounds: int) -> bool:
    """Play this many rounds in all, reopening a night that has just ended. False if unchanged."""
    with exclusive():
        if night != Night.tonight():
            raise Refused("night_over", gettext("That night is over."))
        night.refresh_from_db()
        now = Situation(night)
        if now.final_has_begun:
            raise Refused(
                "final_begun", gettext("The final has begun, so the rounds stay as they are.")
            )
        begun = now.next_round - 1
        if rounds > MAX_ROUNDS:
            raise Refused(
                "too_many_rounds",
                gettext("A night has at most %(most)d rounds.") % {"most": MAX_ROUNDS},
            )
        if rounds < max(begun, 1):
            raise Refused("round_started", gettext("That round has already started."))
        if rounds == (night.rounds_planned if night.is_open else begun):
            return False
        if not night.is_open:
            # People may be putting their coats on, so the extra round waits for a tap.
            night.automatic = False
        night.rounds_planned, night.is_open, night.ended_at = rounds, True, None
        night.save()
        night.revise()
        announce()
        return True


def end_night(night: Night, *, slips_to_come: bool = True) -> None:
    """End it now. A night with no finished deal and no slip to come leaves no trace."""
    with exclusive():
        require_open(night)
        # Dated back, or the next evening would begin with this one's podium on show.
        at = Situation(night).still_since or timezone.now()
        for table in NightTable.objects.filter(round__night=night, done=False):
            cut_table(table, slips_to_come)
        for unfinished in night.rounds.filter(ended_at=None):
            end_round(unfinished)
        if night.rounds.filter(played=True).exists():
            night.is_open, night.ended_at = False, at
            night.save()
            night.revise()
        else:
            night.delete()
        announce()


def follow_clock(by: timedelta) -> None:
    """Give the open night the corrected date, and count no skipped time as standing still."""
    now = Value(timezone.now())
    Night.objects.filter(is_open=True).update(opened_at=Least(F("opened_at") + by, now))
    postpone_time(by)
    if by > timedelta():
        tables = NightTable.objects.filter(round__night__is_open=True)
        tables.update(idle_since=Least(F("idle_since") + by, now))


def hold_for_steward() -> bool:
    """Pause a night that is under way, so that nobody is dealt in before they are back."""
    with exclusive():
        if not (night := Night.current()) or not night.rounds.exists():
            return False
        pause_clocks(True)
        note_sign_of_life(night)
        return True


def note_sign_of_life(night: Night) -> None:
    NightTable.objects.filter(round=night.rounds.last()).update(idle_since=timezone.now())


def end_round(ending: Round) -> None:
    ending.ended_at = timezone.now()
    deals = NightMatch.objects.filter(IS_PLAYED, table__round=ending)
    ending.played = deals.exists() or ending.tables.filter(slip_missing=True).exists()
    ending.save()
    if ending.time_ends_at:
        news.changed("round-time")
    announce()


def require_open(night: Night) -> None:
    if Night.current() != night:
        raise Refused("night_over", gettext("That night is over."))
    night.refresh_from_db()
