"""Points, tie-breaks and the Durak of the night. Pure. docs/nights.md states the rules."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from club.standings.figures import POINTS_FOR_A_WIN, points_for
from game.engine import durak, winner

AVERAGE = POINTS_FOR_A_WIN // 2
# Sums are kept in 24ths of a point, which every average comes out in, so that ties are exact.
_PARTS = 24

Places = Mapping[int, int]  # One finished deal: each player's place.


@dataclass(frozen=True)
class TableResult:
    round: int
    players: Sequence[int]
    deals: Sequence[Places]
    deals_planned: int  # Less any that were voided.
    done: bool = True
    vacated: Collection[int] = ()  # Those whose absence cut the rotation short.


@dataclass
class Line:
    """One player's night."""

    player: int
    rank: int = 0
    wins: int = 0
    duraks: int = 0
    opponents: set[int] = field(default_factory=set)
    opponents_points: float = 0.0
    parts_by_round: dict[int, int] = field(default_factory=dict)

    @property
    def points(self) -> float:
        return sum(self.parts_by_round.values()) / _PARTS

    def points_in(self, round_number: int) -> float | None:
        parts = self.parts_by_round.get(round_number)
        return None if parts is None else parts / _PARTS


def standings(tables: Iterable[TableResult]) -> list[Line]:
    """Everyone with a score, best first. `tables` come in the order that they were seated."""
    lines: dict[int, Line] = {}
    for (round_number, player), table in _scoring_tables(list(tables)).items():
        if (parts := _round_parts(player, table)) is not None:
            line = lines.setdefault(player, Line(player))
            line.parts_by_round[round_number] = parts
            _count_deals(line, table.deals)
    for line in lines.values():
        if met := line.opponents & lines.keys():
            total = sum(sum(lines[other].parts_by_round.values()) for other in met)
            line.opponents_points = total / (_PARTS * len(met))
    ranked = sorted(lines.values(), key=lambda line: (_merit(line), line.player))
    for index, line in enumerate(ranked):
        shared = index and _merit(line) == _merit(ranked[index - 1])
        line.rank = ranked[index - 1].rank if shared else index + 1
    return ranked


def duraks_of_the_night(lines: Iterable[Line]) -> list[Line]:
    """Whoever was Durak most often, then had the fewest points a round. Never a winner."""

    def shame(line: Line) -> tuple[int, float]:
        parts = line.parts_by_round.values()
        return line.duraks, -sum(parts) / len(parts)

    candidates = [line for line in lines if line.duraks and line.rank > 1]
    worst = max(map(shame, candidates), default=None)
    return [line for line in candidates if shame(line) == worst]


def _merit(line: Line) -> tuple[float, int, int, float]:
    return -line.points, -line.wins, line.duraks, -line.opponents_points


def _scoring_tables(tables: list[TableResult]) -> dict[tuple[int, int], TableResult]:
    """A player who was seated twice in a round scores once: where they played most, or last."""
    begun = {table.round for table in tables if table.deals}
    seated = defaultdict(list)
    for table in reversed(tables):
        if table.round in begun:
            for player in set(table.players).union(*table.deals):
                seated[table.round, player].append(table)
    return {
        key: max(choices, key=lambda table: sum(key[1] in deal for deal in table.deals))
        for key, choices in seated.items()
    }


def _round_parts(player: int, table: TableResult) -> int | None:
    earned = [points_for(deal[player], [*deal.values()]) for deal in table.deals if player in deal]
    stayed = table.done and player not in table.vacated
    if not earned:
        return AVERAGE * _PARTS if stayed and not table.deals else None
    out_of = len(table.deals) if stayed else max(len(table.deals), table.deals_planned)
    return round(sum(earned) * _PARTS / out_of)


def _count_deals(line: Line, deals: Iterable[Places]) -> None:
    for deal in deals:
        if line.player in deal:
            seat, places = list(deal).index(line.player), list(deal.values())
            line.wins += winner(places) == seat
            line.duraks += durak(places) == seat
            line.opponents |= deal.keys() - {line.player}
