"""The points of one deal, and of one table's round. docs/nights.md states the rules."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

# Divides evenly among one, two or three opponents, also in halves for a shared place.
POINTS_FOR_A_WIN = 12
AVERAGE = POINTS_FOR_A_WIN // 2
# Sums are kept in 24ths of a point, which every average comes out in, so that ties are exact.
PARTS = 24

Places = Mapping[int, int]  # One finished deal: each player's place.


class Share(NamedTuple):
    """A player's round at one table: `earned` points, averaged over `out_of` deals."""

    earned: int
    out_of: int

    @property
    def parts(self) -> int:
        return round(self.earned * PARTS / self.out_of)

    @property
    def points(self) -> float:
        return self.parts / PARTS


BYE = Share(AVERAGE, 1)


class Announced(NamedTuple):
    """A share that is stored as it was given, when the table had finished so many deals."""

    share: Share
    deals: int


@dataclass(frozen=True)
class TableResult:
    round: int
    players: Sequence[int]
    deals: Sequence[Places]
    deals_planned: int
    voided: int = 0
    done: bool = True
    cut: bool = False  # The night was ended while it played.
    vacated: Collection[int] = ()  # Those who were gone when it finished early.
    is_final: bool = False
    announced: Mapping[int, Announced] = field(default_factory=dict)

    @property
    def deals_due(self) -> int:
        return self.deals_planned - self.voided

    @property
    def everyone(self) -> set[int]:
        return set(self.players).union(*self.deals)


def points_for(place: int, places: Sequence[int]) -> int:
    """The points of a place in a deal, where they always come out whole."""
    return round(share_behind(place, places))


def share_behind(place: int, places: Sequence[int]) -> float:
    """A win's points times the share of the others left behind. A shared place counts half."""
    halves = 2 * sum(other > place for other in places) + places.count(place) - 1
    return POINTS_FOR_A_WIN * halves / (2 * (len(places) - 1) or 1)


def earned_by(player: int, deals: Iterable[Places]) -> int:
    return sum(points_for(deal[player], [*deal.values()]) for deal in deals if player in deal)


def share_of(player: int, table: TableResult) -> Share | None:
    """The player's score at the table, or None if it gives them none."""
    finished, earned = len(table.deals), earned_by(player, table.deals)
    if (given := table.announced.get(player)) and given.deals == finished:
        took_part = any(player in deal for deal in table.deals)
        if not finished or (took_part and given.share.earned == earned):
            return given.share
    if not any(player in deal for deal in table.deals):
        left_alone = set(table.players) - set(table.vacated) == {player}
        return BYE if table.done and not finished and left_alone else None
    if not (table.done and player in table.deals[-1]):
        return Share(earned, max(finished, table.deals_due))
    return Share(earned, 2 if _ducked_the_return_deal(player, table) else finished)


def was_forfeited(table: TableResult) -> bool:
    return any(_ducked_the_return_deal(player, table) for deal in table.deals for player in deal)


def lost_rounds(tables: Iterable[TableResult]) -> set[int]:
    """The rounds that do not count, because they were cut before every table had played a deal."""
    return {table.round for table in tables if table.cut and not (table.deals or table.voided)}


def scoring_tables(tables: Sequence[TableResult]) -> dict[tuple[int, int], TableResult]:
    """By round and player, the table at which they score: where they played most, or last."""
    counted = {table.round for table in tables if table.deals} - lost_rounds(tables)
    seated = defaultdict(list)
    for table in reversed(tables):
        if table.round in counted:
            for player in table.everyone:
                seated[table.round, player].append(table)
    return {
        key: max(choices, key=lambda table: sum(key[1] in deal for deal in table.deals))
        for key, choices in seated.items()
    }


def _ducked_the_return_deal(player: int, table: TableResult) -> bool:
    """Whether they beat their only opponent and walked out, which must not pay."""
    first, *later = table.deals
    if later or len(first) > 2 or table.deals_due < 2:
        return False
    won = earned_by(player, [first]) == POINTS_FOR_A_WIN
    return won and first.keys() & set(table.vacated) == {player}
