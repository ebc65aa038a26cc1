"""A night as its pages show it. Each part is read only if a template asks for it."""

from functools import cached_property

from django.db.models import Q

from club.members.models import name_order
from club.nights.attendance import present_at
from club.nights.history import Dispute, disputes
from club.nights.models import (
    MAX_ROUNDS,
    Adjustment,
    Attendance,
    Disagreement,
    Night,
    NightTable,
    Round,
)
from club.nights.rearranging import tables_not_begun, tables_with_a_free_chair
from club.nights.rounds import waiting_ids
from club.nights.situation import Situation
from club.nights.steps import Step
from club.nights.table_views import Sitter, TableView, views_of
from club.scoring.ranking import Row

LEADERS_AT_A_TABLE = 5
CROWD = 36


class Overview(Situation):
    def __init__(self, night: Night, player_id: int | None = None) -> None:
        super().__init__(night)
        self._player_id = player_id

    @property
    def in_final(self) -> bool:
        return bool(self.round and self.playing and self.round.is_final)

    @property
    def lot_decides(self) -> bool:
        """The last finalist shares a place with the first player who misses the final."""
        size = self.night.final_size
        ranks = [row.qualifying_rank for row in self.contenders[size - 1 : size + 1]]
        return len(ranks) == 2 and ranks[0] == ranks[1]

    @property
    def is_between_rounds(self) -> bool:
        return self.step in (Step.TOO_FEW, Step.TAP, Step.BREAK, Step.START)

    @property
    def starts_by_itself(self) -> bool:
        return self.step in (Step.BREAK, Step.START)

    @property
    def one_more_round(self) -> int | None:
        """The number of rounds that adding one would make, if that is allowed."""
        if self.night.final_size and self.final_has_begun:
            return None
        rounds = self.night.rounds_planned + 1 if self.night.is_open else self.next_round
        return rounds if rounds <= MAX_ROUNDS else None

    @property
    def rounds_begun(self) -> int:
        return self.next_round - 1

    @property
    def tables_without_a_deal(self) -> list[NightTable]:
        """The tables that would keep the last round from counting, if the night ended now."""
        return [view.table for view in self.tables if not (view.table.done or view.deals_played)]

    @property
    def slips_to_type(self) -> list[NightTable]:
        return [view.table for view in self.tables if view.table.real_cards and not view.table.done]

    @cached_property
    def missing_slips(self) -> list[NightTable]:
        missing = NightTable.objects.filter(round__night=self.night, slip_missing=True)
        return list(missing.select_related("round").order_by("round__number", "number"))

    @cached_property
    def playing_on_phones(self) -> set[int]:
        return {each.player_id for view in self.tables if view.live_match for each in view.sitters}

    @property
    def leavers(self) -> list[tuple[TableView, Sitter]]:
        """Those who have left a table with real cards, until a steward says when."""
        return [(view, each) for view in self.tables for each in view.sitters if each.in_question]

    @property
    def is_crowded(self) -> bool:
        return max(self.present_count, len(self.standings.rows)) > CROWD

    @cached_property
    def present(self) -> list[Attendance]:
        return list(present_at(self.night).select_related("player").order_by(*name_order("player")))

    @cached_property
    def dropped(self) -> list[Attendance]:
        """Those whom the night checked out by itself."""
        reasons = Attendance.Status.NO_SHOW, Attendance.Status.AWAY
        dropped = self.night.attendances.filter(status__in=reasons, player__is_active=True)
        return list(dropped.select_related("player").order_by(*name_order("player")))

    @cached_property
    def waiting(self) -> list[Attendance]:
        if not self.round or not self.playing:
            return []
        ids = waiting_ids(self.night, self.round)
        return [each for each in self.present if each.player_id in ids]

    @cached_property
    def free_chairs(self) -> list[NightTable]:
        return tables_with_a_free_chair(self.night)

    @cached_property
    def swappable(self) -> list[TableView]:
        not_begun = set(tables_not_begun(self.night))
        views = [view for view in self.tables if view.table in not_begun]
        return views if len(views) > 1 else []

    @cached_property
    def disputes(self) -> list[Dispute]:
        return disputes(Disagreement.objects.filter(deal__table__round__night=self.night))

    @cached_property
    def tables(self) -> list[TableView]:
        """Those of the round in progress."""
        return self.tables_of(self.round) if self.round and self.playing else []

    def tables_of(self, chosen: Round) -> list[TableView]:
        """The round's tables, except those at which nothing came to be played."""
        views = views_of(self.night, chosen.tables.all())
        return [view for view in views if view.deals_played or view.awaits_deals]

    @cached_property
    def awaited_slips(self) -> list[NightTable]:
        awaited = Q(real_cards=True, done=False) | Q(slip_missing=True)
        return list(NightTable.objects.filter(awaited, round__night=self.night).order_by("pk"))

    @property
    def held_up(self) -> list[TableView]:
        """The tables on phones that a steward could hurry."""
        return [view for view in self.tables if view.awaited and not view.live_match]

    @property
    def has_clocks(self) -> bool:
        """Whether pausing would stop anything."""
        on_phones = any(not (view.table.done or view.table.real_cards) for view in self.tables)
        return on_phones or bool(self.round and self.round.seconds_left)

    def leaders(self, count: int) -> list[Row]:
        """The first rows of the standings, and the reader's own."""
        rows = self.standings.rows
        return rows[:count] + [row for row in rows[count:] if row.player == self._player_id]

    @property
    def top_rows(self) -> list[Row]:
        return self.leaders(LEADERS_AT_A_TABLE)

    @cached_property
    def mine(self) -> Attendance | None:
        return self.night.attendances.filter(player=self._player_id).first()

    @property
    def my_disqualification(self) -> Adjustment | None:
        return self.night.adjustments.filter(player=self._player_id, points=None).first()

    @property
    def my_table(self) -> TableView | None:
        return self.my_last_table if self.playing else None

    @cached_property
    def my_last_table(self) -> TableView | None:
        """The reader's table in the latest round, even once that is over and can only be undone."""
        return views_of(self.night, [self.seated_at])[0] if self.seated_at else None

    @cached_property
    def seated_at(self) -> NightTable | None:
        """The reader's last table of the latest round."""
        if not self._player_id or not self.round:
            return None
        return self.round.tables.filter(chairs__player=self._player_id).order_by("pk").last()
