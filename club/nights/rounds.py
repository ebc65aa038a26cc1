"""A night from opening to podium. Every step checks under the lock, so is safe to take twice."""

import random
from datetime import datetime, timedelta

from django.db.models import F, Max, QuerySet, Value
from django.db.models.functions import Least
from django.utils import timezone
from django.utils.translation import gettext

from club.nights.attendance import announce, present_at, present_ids
from club.nights.final import contenders
from club.nights.models import (
    MAX_ROUNDS,
    PLAYED,
    Chair,
    Disagreement,
    Night,
    NightMatch,
    NightTable,
    Round,
)
from club.nights.seating import seat
from club.nights.tables import release_table, tend_tables
from club.site.models import Club
from club.standings.periods import evening_began
from game.matches.timekeeping import clocks_paused, pause_clocks
from game.runtime.locking import exclusive
from game.runtime.presence import presence
from game.runtime.refused import Refused
from game.runtime.waits import waits

# In seconds.
BETWEEN_ROUNDS = 30
PHONES_COME_BACK_WITHIN = 60

FORGOTTEN_AFTER = timedelta(hours=12)


def open_night(night: Night) -> None:
    with exclusive():
        if Night.current():
            raise Refused("night_open", gettext("A night is already open."))
        night.save()
        announce()


def next_round_number(last: Round | None) -> int:
    if last is None:
        return 1
    return last.number + 1 if last.played or not last.ended_at else last.number


def start_round(night: Night, number: int, rng: random.Random | None = None) -> None:
    """`number` is the round that the caller saw as next, so a second tap starts nothing."""

    def players() -> set[int]:
        _require_open(night)
        last = night.rounds.last()
        if (last and not last.ended_at) or number != next_round_number(last):
            raise Refused("round_started", gettext("That round has already started."))
        if number > night.last_round:
            raise Refused("no_rounds_left", gettext("All the rounds have been played."))
        if number > night.rounds_planned:
            return _finalists(night)
        if len(present := present_ids(night)) < 2:
            raise Refused(
                "too_few", gettext("A round needs at least two players who are checked in.")
            )
        return present

    seat(night, number, players, rng or random.Random())


def final_has_begun(night: Night) -> bool:
    last = night.rounds.last()
    return bool(last and last.is_final and next_round_number(last) > last.number)


def disagreements_at(night: Night) -> QuerySet[Disagreement]:
    return Disagreement.objects.filter(deal__table__round__night=night)


def starts_by_itself(night: Night, number: int) -> bool:
    """A disagreement may decide who is in the final, so that then waits for the steward."""
    is_final = number > night.rounds_planned
    return night.automatic and not (is_final and disagreements_at(night).exists())


def waiting_ids(night: Night, current: Round) -> set[int]:
    """Those who are checked in, have no open table and have played no deal in this round."""
    if current.is_final:
        return set()
    seated = Chair.objects.filter(table__round=current, table__done=False)
    deals = NightMatch.objects.filter(table__round=current, match__status__in=PLAYED)
    waiting = (
        present_at(night)
        .exclude(player__in=seated.values("player"))
        .exclude(player__in=deals.values("match__seats__player"))
    )
    return set(waiting.values_list("player", flat=True))


def seat_waiting(night: Night, number: int) -> None:
    """Give latecomers, and players who were left alone, tables of their own in this round."""

    def players() -> set[int]:
        _require_open(night)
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
        if final_has_begun(night):
            raise Refused(
                "final_begun", gettext("The final has begun, so the rounds stay as they are.")
            )
        begun = next_round_number(night.rounds.last()) - 1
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
        night.old_scoring = False
        night.save()
        announce()
        return True


def end_night(night: Night, at: datetime | None = None) -> None:
    """Finished deals count. A night without any leaves no trace."""
    with exclusive():
        _require_open(night)
        for table in NightTable.objects.filter(round__night=night, done=False):
            release_table(table)
        for unfinished in night.rounds.filter(ended_at=None):
            _end_round(unfinished)
        if night.rounds.filter(played=True).exists():
            night.is_open, night.ended_at = False, at or timezone.now()
            night.save()
        else:
            night.delete()
        announce()


def advance() -> None:
    """Do whatever the database says is due. It may be interrupted anywhere and run again."""
    night = Night.current()
    if not night or _end_if_forgotten(night) or not (last := night.rounds.last()):
        return
    paused = clocks_paused()
    if not last.ended_at:
        tend_tables(night, paused)
    try:
        if last.ended_at or not last.tables.filter(done=False).exists():
            _after_round(night, last, paused)
    except Refused:
        pass  # Too few are checked in, or a steward was quicker.


def follow_clock(by: timedelta) -> None:
    """The open night gets the corrected date, and has not stood still for the time skipped."""
    now = Value(timezone.now())
    Night.objects.filter(is_open=True).update(opened_at=Least(F("opened_at") + by, now))
    if by > timedelta():
        tables = NightTable.objects.filter(round__night__is_open=True)
        tables.update(idle_since=Least(F("idle_since") + by, now))


def hold_for_steward() -> bool:
    """Pause a night that is under way, so that nobody is dealt in before they are back."""
    with exclusive():
        if not (night := Night.current()) or not night.rounds.exists():
            return False
        pause_clocks(True)
        _note_sign_of_life(night)
        return True


def _note_sign_of_life(night: Night) -> None:
    NightTable.objects.filter(round=night.rounds.last()).update(idle_since=timezone.now())


def _end_if_forgotten(night: Night) -> bool:
    """True also while that cannot be told yet."""
    if not _forgotten_since(night):  # Asked without the lock first, because moves wait for it.
        return False
    # The clock may have been corrected while the server was stopped, which only the players show.
    deals = NightMatch.objects.filter(table__round__night=night, settled=False)
    if dealt := list(deals.values_list("match", flat=True)):
        if not waits.unbroken_for(PHONES_COME_BACK_WITHIN):
            return True
        if any(len(presence.audience(match_id).seats) > 1 for match_id in dealt):
            _note_sign_of_life(night)
            return False
    with exclusive():
        if Night.current() == night and (since := _forgotten_since(night)):
            # Dated back, or the next evening would begin with this one's podium on show.
            end_night(night, at=since)
    return True


def _forgotten_since(night: Night) -> datetime | None:
    """Check-ins are no sign of life: next week's first one would keep all the old ones."""
    if timezone.now() - night.opened_at <= FORGOTTEN_AFTER:  # Spares a query on every usual night.
        return None
    latest = night.rounds.aggregate(Max("ended_at"), Max("tables__idle_since"))
    played_at = max(filter(None, latest.values()), default=None)
    since = played_at or night.opened_at
    if timezone.now() - since <= FORGOTTEN_AFTER:
        return None
    # A night may be opened in the morning and started in the evening.
    return since if played_at or since < evening_began(Club.load().zone) else None


def _after_round(night: Night, last: Round, paused: bool) -> None:
    if not last.ended_at:
        with exclusive():
            _require_open(night)
            last.refresh_from_db()
            if last.ended_at or last.tables.filter(done=False).exists():
                return
            _end_round(last)
    number = next_round_number(last)
    arrivals = night.attendances.filter(since__lte=timezone.now())
    arrived = arrivals.aggregate(last=Max("since"))["last"]
    quiet_since = max(filter(None, [last.ended_at, arrived]))
    if number > night.last_round:
        with exclusive():
            _require_open(night)  # The plan may have changed, or the last deal been undone.
            if number > night.last_round and not night.rounds.filter(ended_at=None).exists():
                end_night(night)
    elif (
        not paused
        and waits.have_passed(BETWEEN_ROUNDS, quiet_since)
        and starts_by_itself(night, number)
    ):
        start_round(night, number)


def _finalists(night: Night) -> set[int]:
    if len(best := contenders(night)[: night.final_size]) < 2:
        raise Refused(
            "too_few", gettext("A final needs two players who have a score and are checked in.")
        )
    return {row.line.player for row in best}


def _end_round(ending: Round) -> None:
    ending.ended_at = timezone.now()
    ending.played = NightMatch.objects.filter(
        table__round=ending, match__status__in=PLAYED
    ).exists()
    ending.save()
    announce()


def _require_open(night: Night) -> None:
    if Night.current() != night:
        raise Refused("night_over", gettext("That night is over."))
    night.refresh_from_db()
