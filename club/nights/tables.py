"""One table's way through its round: deal, pause, deal again, and carry on without the absent."""

from collections.abc import Collection
from datetime import datetime
from functools import cached_property, partial

from django.db.models import Exists, OuterRef
from django.utils import timezone

from club.nights.attendance import announce, present_at, present_ids, without_phones
from club.nights.final import tend_final
from club.nights.models import PLAYED, Attendance, Night, NightMatch, NightTable
from club.nights.slip import deals_to_come
from game.matches.lifecycle import abort_match, resign_player
from game.matches.timekeeping import clocks_paused
from game.models import Match, Seat
from game.runtime import news, wall_time
from game.runtime.locking import exclusive
from game.runtime.waits import waits
from lobby import dealing
from lobby.seating import leave_tables

# In seconds.
BETWEEN_DEALS = 6
WAIT_FOR_CASUAL_MATCH = 3 * 60
EVERYONE_AWAY_FOR = 3 * 60

TABLES_IN_A_COMMIT = 10


def tend_tables(night: Night, paused: bool) -> bool:
    """Do what is due at the open tables, but deal nothing while `paused`. True if any moved on."""
    unsettled = NightMatch.objects.filter(settled=False)
    if not paused:
        alert = Seat.objects.filter(match=OuterRef("match"), playing=True, away_since=None)
        for deal in unsettled.filter(~Exists(alert), match__status=Match.Status.LIVE):
            _end_if_deserted(night, deal)
    for deal in unsettled.exclude(match__status=Match.Status.LIVE):
        _settle(night, deal)
    idle, moved = ~Exists(unsettled.filter(table=OuterRef("pk"))), False
    for table in NightTable.objects.filter(idle, done=False).select_related("round__night"):
        if table.round.is_final:
            tend_final(table)
        # Moves wait for the lock, so only a table at which something is due may take it.
        if _Rotation(table).is_due(paused):
            moved |= move_on(table.pk, paused=paused)
    return moved


def deal_first_matches(night: Night, seated: list[tuple[NightTable, list[int]]]) -> None:
    """Deal at the new tables whose players are all free. Housekeeping sees to the others.

    A few in each transaction: each commit waits for the disk, and moves wait for each.
    """
    for first in range(0, len(seated), TABLES_IN_A_COMMIT):
        some = seated[first : first + TABLES_IN_A_COMMIT]
        players = [player for _, order in some for player in order]
        with exclusive():
            if clocks_paused():
                return
            free = present_ids(night, among=players) - dealing.held_by_matches(players)
            asked = NightTable.objects.filter(pk__in=[table.pk for table, _ in some])
            untouched = set(asked.filter(done=False, real_cards=False, deals=None))
            for table, order in some:
                if table in untouched and free.issuperset(order):
                    _deal(night, table, order, number=1, after=None)


def move_on(table_id: int, *, paused: bool = False, wait: bool = True) -> bool:
    """Deal again or finish the table. False if it is playing, done or still waiting."""
    with exclusive():
        table = NightTable.objects.select_related("round__night").filter(pk=table_id).first()
        if not table or table.done or table.deals.filter(settled=False).exists():
            return False
        rotation = _Rotation(table)
        if wait and not rotation.is_due(paused):
            return False
        if not (order := rotation.next_order()):
            _finish(table, rotation)
        elif table.real_cards:
            return False
        elif without_phones(order):  # One has come back, and would be taken for a no-show.
            turn_to_real_cards(table)
            news.changed(f"night-table:{table.pk}")
            announce()
        else:
            _deal(table.round.night, table, order, len(rotation.started) + 1, rotation.last_match)
        return True


def has_deals_left(table: NightTable) -> bool:
    return bool(_Rotation(table).next_order())


def seat_order(table: NightTable, players: Collection[int]) -> list[int]:
    """These players of the table's next deal, beginning with the one who starts it."""
    rotation = _Rotation(table)
    order = [player for player in rotation.seated if player in players]
    starter = next((player for player in rotation.to_start if player in players), order[0])
    return dealing.starting_with(starter, order)


def call_off_deal(table: NightTable, by: int) -> None:
    """Abort the deal in progress, if any, under the lock. Nobody counts as absent from it."""
    for deal in table.deals.filter(settled=False):
        abort_match(deal.match_id, Match.AbortReason.ADMIN, by=by)
    table.deals.update(settled=True)


def close_table(table: NightTable, by: int) -> None:
    """Finish a table early, under the lock. A deal in progress is aborted; finished ones count."""
    call_off_deal(table, by)
    _finish(table, _Rotation(table))


def cut_table(table: NightTable, slips_to_come: bool) -> None:
    """Finish a table because the night is over. A deal in progress goes on as a friendly match."""
    in_progress = table.deals.filter(match__status=Match.Status.LIVE)
    for match_id in in_progress.values_list("match", flat=True):
        Match.objects.filter(pk=match_id).update(kind=Match.Kind.FRIENDLY)
        news.changed(f"match:{match_id}")
    in_progress.delete()
    table.deals.update(settled=True)
    rotation = _Rotation(table)
    if not table.real_cards:
        rotation.free = rotation.present  # Its own deal holds them, which is no fault of theirs.
    if rotation.next_order():
        missing = table.real_cards and slips_to_come
        NightTable.objects.filter(pk=table.pk).update(cut=True, slip_missing=missing)
    _finish(table, rotation)


def turn_to_real_cards(table: NightTable) -> None:
    """Make it a table with real cards.

    Whoever had left the table on phones is not expected on its slip.
    """
    rotation = _Rotation(table)
    table.chairs.update(leaves_after=None)
    table.chairs.exclude(player__in=rotation.present).update(leaves_after=len(rotation.started))
    table.real_cards = True
    table.save(update_fields=["real_cards"])


class _Rotation:
    """Who at a table can play, and who has yet to start a deal."""

    def __init__(self, table: NightTable) -> None:
        self.table = table
        firsts = table.deals.filter(match__seats__number=0)
        deals = list(firsts.values_list("match", "match__status", "match__seats__player"))
        self.started = [starter for _, status, starter in deals if status in PLAYED]
        self.last_match: int | None = deals[-1][0] if deals else None
        # Real cards may have played more deals in time than have been typed.
        out_of_time = bool(self.started) and not table.real_cards and table.round.time_is_up
        self.unfinished = len(self.started) < table.deals_planned and not out_of_time

    @cached_property
    def stays_for(self) -> dict[int, int | None]:
        return dict(self.table.chairs.values_list("player", "leaves_after"))

    @property
    def seated(self) -> list[int]:
        return list(self.stays_for)

    @cached_property
    def present(self) -> set[int]:
        return present_ids(self.table.round.night, among=self.seated)

    @cached_property
    def free(self) -> set[int]:
        if self.table.real_cards:  # Its deals may have been played, so who is here says nothing.
            played = len(self.started)
            return {each for each, last in self.stays_for.items() if last is None or last > played}
        return self.present - dealing.held_by_matches(self.present)

    @property
    def to_start(self) -> list[int]:
        return [player for player in self.seated if self.unfinished and player not in self.started]

    def is_due(self, paused: bool) -> bool:
        if self.table.real_cards:  # It has no clock: it ends when no further deal can be played.
            return not self.next_order()
        return not self.unfinished or not (paused or self._must_wait())

    def _must_wait(self) -> bool:
        last = self.last_match
        if last and not waits.have_passed(BETWEEN_DEALS, self.table.idle_since):
            return True
        awaited = self.present - self.free
        if last and (self.started or not self.table.round.is_final):
            # Nobody is waited for twice over the same casual match. But a final that has not
            # begun may have a new finalist, who was invited to play one.
            seats = Seat.objects.filter(match=last)
            awaited &= set(seats.values_list("player", flat=True))
        worthwhile = len(self.present) > 1 and not self.present.isdisjoint(self.to_start)
        return bool(
            awaited
            and worthwhile
            and not waits.have_passed(WAIT_FOR_CASUAL_MATCH, self.table.idle_since)
        )

    def next_order(self) -> list[int]:
        """The seats of the next deal, or none if no further deal can be played."""
        free = {player: None for player in self.seated if player in self.free}
        coming = deals_to_come(free, self.started, self.table.deals_planned)
        return dealing.starting_with(*coming[0]) if coming and self.unfinished else []

    def cut_short_by(self) -> list[int]:
        """Those who are gone although the rotation is not over."""
        return [player for player in self.seated if self.unfinished and player not in self.free]


def _deal(
    night: Night, table: NightTable, order: list[int], number: int, after: int | None
) -> None:
    leave_tables(*order)
    table.deals.create(match=dealing.deal(order, night, after, partial(table.heading, number)))
    news.changed("night-deals", f"night-table:{table.pk}")


def _finish(table: NightTable, rotation: _Rotation) -> None:
    table.chairs.filter(player__in=rotation.cut_short_by()).update(vacated=True)
    NightTable.objects.filter(pk=table.pk).update(done=True)
    news.changed(f"night-table:{table.pk}")
    announce()


def _settle(night: Night, deal: NightMatch) -> None:
    """Check out whoever never came to a deal that has ended, or had stopped playing it."""
    with exclusive():
        if not NightMatch.objects.filter(pk=deal.pk, settled=False).update(settled=True):
            return
        match = Match.objects.get(pk=deal.match_id)
        ended_at = match.ended_at or timezone.now()
        NightTable.objects.filter(pk=deal.table_id).update(idle_since=ended_at)
        for seat in match.seats.all():
            if match.abort_reason == Match.AbortReason.UNOPENED and not seat.opened:
                _mark_absent(night, seat, Attendance.Status.NO_SHOW, ended_at)
            elif seat.away_since:
                _mark_absent(night, seat, Attendance.Status.AWAY, seat.away_since)
        news.changed("night-deals")


def _mark_absent(night: Night, seat: Seat, status: str, missed_at: datetime) -> None:
    # Whoever has checked in again since then is back.
    present = present_at(night).filter(player=seat.player_id)
    stale = present.exclude(since__range=wall_time.since(missed_at))
    if stale.update(status=status, since=timezone.now()):
        announce(seat.player_id)


def _end_if_deserted(night: Night, deal: NightMatch) -> None:
    """A deal whose players are all away would hold the room up for half an hour."""
    with exclusive():
        match = Match.objects.get(pk=deal.match_id)
        seats = list(match.seats.filter(playing=True).order_by("away_since"))
        left_at = [seat.away_since for seat in seats if seat.away_since]
        if not seats or len(left_at) < len(seats):
            return
        may_return = present_at(night).filter(player__in=[seat.player_id for seat in seats])
        # A restart moves `clock_from`, so time in which the server was down does not count.
        if may_return.exists() and not waits.have_passed(
            EVERYONE_AWAY_FOR, max(match.clock_from, *left_at)
        ):
            return
        if not match.seats.filter(place=1).exists():
            abort_match(match.pk, Match.AbortReason.ABANDONED)
            return
        # Those who went out keep their result. Whoever left first comes last.
        for seat in seats[:-1]:
            if seat.player_id:
                resign_player(seat.player_id)
