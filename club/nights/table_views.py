"""A night's tables as pages show them: who sits there, and how far they are."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from club.nights.attendance import present_ids
from club.nights.models import LARGEST_TABLE, PLAYED, Chair, Night, NightMatch, NightTable
from club.nights.slip import PlannedDeal, deals_to_come
from game.models import Match
from lobby.dealing import held_by_matches


@dataclass(frozen=True)
class Sitter:
    player_id: int
    name: str
    expected: bool  # In the table's next deal.
    awaited: bool = False  # Still in a casual match, while the table could be dealing.
    in_question: bool = False  # Checked out of a table whose deals they may have played.


@dataclass(frozen=True)
class Box:
    """One player's deal on a slip."""

    plays: bool
    starts: bool


@dataclass(frozen=True)
class TableView:
    table: NightTable
    sitters: list[Sitter]
    deals_played: int
    live_match: int | None
    slip: list[PlannedDeal]  # The deals played, and then those to come.

    @property
    def awaits_deals(self) -> bool:
        return not self.table.done or self.table.slip_missing

    @property
    def starter(self) -> Sitter | None:
        """Who starts the next deal."""
        due = [deal.starter for deal in self.slip[self.deals_played :]]
        return next((each for each in self.sitters if [each.player_id] == due[:1]), None)

    @property
    def boxes(self) -> list[tuple[Sitter, list[Box]]]:
        """The slip's rows, without anyone who plays none of its deals."""
        rows = [
            (
                each,
                [Box(each.player_id in d.players, each.player_id == d.starter) for d in self.slip],
            )
            for each in self.sitters
        ]
        return [(sitter, boxes) for sitter, boxes in rows if any(box.plays for box in boxes)]

    @property
    def deal_number(self) -> int:
        return min(self.deals_played + 1, self.table.deals_planned)

    @property
    def deals_in_all(self) -> int:
        return len(self.slip) if self.table.real_cards else self.table.deals_planned

    @property
    def fewer_deals(self) -> range:
        """The numbers of deals that someone who left early may have played."""
        return range(self.table.deals_planned - 1, -1, -1)

    @property
    def all_deals(self) -> int:
        """The number of deals on the longest slip, so that it holds if this table gains a chair."""
        return LARGEST_TABLE

    @property
    def awaited(self) -> list[Sitter]:
        return [sitter for sitter in self.sitters if sitter.awaited]


def views_of(night: Night, chosen: Iterable[NightTable]) -> list[TableView]:
    if not (tables := list(chosen)):
        return []
    played, live = _deals_at(tables)
    chairs: dict[int, list[tuple[int, str, int | None]]] = defaultdict(list)
    seated = Chair.objects.filter(table__in=tables)
    columns = "player", "player__username", "leaves_after"
    for table_id, player, name, last in seated.values_list("table", *columns):
        chairs[table_id].append((player, name, last))
    present = present_ids(night, among=[each[0] for at in chairs.values() for each in at])
    idle = {table.pk for table in tables if not (table.done or table.real_cards)} - live.keys()
    awaited = present & held_by_matches(each[0] for table in idle for each in chairs[table])

    def view(table: NightTable) -> TableView:
        so_far, on_paper = played[table.pk], table.real_cards
        stays_for = {
            player: last if on_paper else None if player in present else 0
            for player, _, last in chairs[table.pk]
        }
        started = [deal.starter for deal in so_far]
        awaits = not table.done or table.slip_missing
        coming = deals_to_come(stays_for, started, table.deals_planned) if awaits else []
        sitters = [
            Sitter(
                player,
                name,
                expected=(last := stays_for[player]) is None or last > len(so_far),
                awaited=player in awaited,
                in_question=on_paper and not table.done and last is None and player not in present,
            )
            for player, name, _ in chairs[table.pk]
        ]
        return TableView(table, sitters, len(so_far), live.get(table.pk), so_far + coming)

    return [view(table) for table in tables]


def _deals_at(tables: list[NightTable]) -> tuple[dict[int, list[PlannedDeal]], dict[int, int]]:
    """Each table's played deals, and its live match."""
    played: dict[int, list[PlannedDeal]] = defaultdict(list)
    live = {}
    seats = NightMatch.objects.filter(table__in=tables).order_by("pk", "match__seats__number")
    for table_id, match_id, status, number, player in seats.values_list(
        "table", "match", "match__status", "match__seats__number", "match__seats__player"
    ):
        if status == Match.Status.LIVE:
            live[table_id] = match_id
        elif status in PLAYED and number:
            played[table_id][-1].players.append(player)
        elif status in PLAYED:
            played[table_id].append(PlannedDeal(player, [player]))
    return played, live
