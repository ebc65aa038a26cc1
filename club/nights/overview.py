"""A night as its pages show it. Each part is read only if a template asks for it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from club.members.models import name_order
from club.nights.attendance import present_at, present_ids
from club.nights.final import contenders
from club.nights.history import Dispute, disputes
from club.nights.models import (
    MAX_ROUNDS,
    PLAYED,
    Attendance,
    Chair,
    Night,
    NightMatch,
    NightTable,
    Round,
)
from club.nights.rearranging import tables_not_begun, tables_with_a_free_chair
from club.nights.results import Results, Row, shared_results_of
from club.nights.rounds import (
    disagreements_at,
    final_has_begun,
    next_round_number,
    starts_by_itself,
    waiting_ids,
)
from game.matches.timekeeping import clocks_paused
from game.models import Match
from lobby.dealing import held_by_matches

LEADERS_AT_A_TABLE = 5
CROWD = 36


@dataclass(frozen=True)
class Sitter:
    player_id: int
    name: str
    present: bool
    awaited: bool  # Still in a casual match, while the table could be dealing.


@dataclass(frozen=True)
class TableView:
    table: NightTable
    sitters: list[Sitter]
    deals_played: int
    live_match: int | None
    started: list[int]  # Those who have started a deal. Read only with real cards.

    @property
    def starter(self) -> Sitter | None:
        """Of the next deal."""
        due = (each for each in self.sitters if each.present and each.player_id not in self.started)
        return next(due, None)

    @property
    def deal_numbers(self) -> range:
        return range(1, self.table.deals_planned + 1)

    @property
    def deal_number(self) -> int:
        return min(self.deals_played + 1, self.table.deals_planned)

    @property
    def awaited(self) -> list[Sitter]:
        return [sitter for sitter in self.sitters if sitter.awaited]


class Overview:
    def __init__(self, night: Night, player_id: int | None = None) -> None:
        self.night, self._player_id = night, player_id

    @cached_property
    def round(self) -> Round | None:
        return self.night.rounds.last()

    @property
    def playing(self) -> bool:
        return bool(self.round and not self.round.ended_at)

    @property
    def next_round(self) -> int:
        return next_round_number(self.round)

    @property
    def rounds_remain(self) -> bool:
        return self.next_round <= self.night.rounds_planned

    @property
    def in_final(self) -> bool:
        return bool(self.round and self.playing and self.round.is_final)

    @property
    def final_is_next(self) -> bool:
        return (
            not self.playing and not self.rounds_remain and self.next_round == self.night.last_round
        )

    @cached_property
    def _contenders(self) -> list[Row]:
        return contenders(self.night)

    @property
    def finalists(self) -> list[Row]:
        """Those who would play it if it started now."""
        return self._contenders[: self.night.final_size]

    @property
    def lot_decides(self) -> bool:
        """The last finalist shares a place with the first player who misses the final."""
        size = self.night.final_size
        ranks = [row.line.qualifying_rank for row in self._contenders[size - 1 : size + 1]]
        return len(ranks) == 2 and ranks[0] == ranks[1]

    @property
    def can_start(self) -> bool:
        return (len(self.finalists) if self.final_is_next else self.present_count) > 1

    @property
    def one_more_round(self) -> int | None:
        """The number of rounds that adding one would make, if that is allowed."""
        if self.night.final_size and final_has_begun(self.night):
            return None
        rounds = self.night.rounds_planned + 1 if self.night.is_open else self.next_round
        return rounds if rounds <= MAX_ROUNDS else None

    @cached_property
    def paused(self) -> bool:
        return clocks_paused()

    @property
    def starts_by_itself(self) -> bool:
        return (
            bool(self.round) and starts_by_itself(self.night, self.next_round) and not self.paused
        )

    @cached_property
    def present_count(self) -> int:
        return present_at(self.night).count()

    @property
    def is_crowded(self) -> bool:
        return max(self.present_count, len(self.results.rows)) > CROWD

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
        return disputes(disagreements_at(self.night))

    @cached_property
    def tables(self) -> list[TableView]:
        """Those of the round in progress."""
        return self.tables_of(self.round) if self.round and self.playing else []

    def tables_of(self, chosen: Round) -> list[TableView]:
        """Without those at which nothing came to be played."""
        views = self.views_of(chosen.tables.all())
        return [view for view in views if view.deals_played or not view.table.done]

    @cached_property
    def next_to_enter(self) -> NightTable | None:
        return NightTable.objects.filter(round=self.round, real_cards=True, done=False).first()

    @cached_property
    def tables_playing(self) -> int:
        return NightTable.objects.filter(round=self.round, done=False).count()

    @cached_property
    def results(self) -> Results:
        return shared_results_of(self.night)

    def leaders(self, count: int) -> list[Row]:
        """The first rows of the standings, and the reader's own."""
        rows = self.results.rows
        return rows[:count] + [row for row in rows[count:] if row.line.player == self._player_id]

    @property
    def top_rows(self) -> list[Row]:
        return self.leaders(LEADERS_AT_A_TABLE)

    @cached_property
    def mine(self) -> Attendance | None:
        return self.night.attendances.filter(player=self._player_id).first()

    @property
    def my_table(self) -> TableView | None:
        return self.my_last_table if self.playing else None

    @cached_property
    def my_last_table(self) -> TableView | None:
        """Also once the round is over, when its last deal can still be undone."""
        return self.views_of([self.seated_at])[0] if self.seated_at else None

    @cached_property
    def seated_at(self) -> NightTable | None:
        """The reader's last table of the latest round."""
        if not self._player_id or not self.round:
            return None
        return self.round.tables.filter(chairs__player=self._player_id).order_by("pk").last()

    def views_of(self, chosen: Iterable[NightTable]) -> list[TableView]:
        if not (tables := list(chosen)):
            return []
        played: dict[int, int] = defaultdict(int)
        live = {}
        for table_id, match_id, status in NightMatch.objects.filter(table__in=tables).values_list(
            "table", "match", "match__status"
        ):
            played[table_id] += status in PLAYED
            if status == Match.Status.LIVE:
                live[table_id] = match_id
        chairs = Chair.objects.filter(table__in=tables)
        rows = list(chairs.values_list("table", "player", "player__username"))
        present = present_ids(self.night, among=[player for _, player, _ in rows])
        idle = {table.pk for table in tables if not (table.done or table.real_cards)} - live.keys()
        started = _starters([table for table in tables if table.real_cards])
        awaited = present & held_by_matches(player for table, player, _ in rows if table in idle)
        sitters = defaultdict(list)
        for table_id, player_id, name in rows:
            sitters[table_id].append(
                Sitter(player_id, name, player_id in present, player_id in awaited)
            )
        return [
            TableView(
                table, sitters[table.pk], played[table.pk], live.get(table.pk), started[table.pk]
            )
            for table in tables
        ]


def _starters(tables: list[NightTable]) -> dict[int, list[int]]:
    started = defaultdict(list)
    if tables:
        firsts = NightMatch.objects.filter(
            table__in=tables, match__status__in=PLAYED, match__seats__number=0
        )
        for table_id, player_id in firsts.values_list("table", "match__seats__player"):
            started[table_id].append(player_id)
    return started
