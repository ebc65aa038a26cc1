"""Points, tie-breaks and the Durak of the night. Pure. docs/nights.md states the rules."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum

from club.standings.figures import POINTS_FOR_A_WIN, points_for
from club.standings.ties import deciding_figures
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
    vacated: Collection[int] = ()  # Those who were gone when it finished early.
    is_final: bool = False


class Decider(Enum):
    """What placed a player among those with the same points."""

    FRACTION = "fraction"  # The points differ by less than is shown.
    WINS = "wins"
    DURAKS = "duraks"
    OPPONENTS = "opponents"
    QUALIFYING = "qualifying"
    NOTHING = "nothing"  # All of them share the place.


@dataclass(frozen=True)
class Share:
    """A player's round at one table: `earned` points, averaged over `out_of` deals."""

    earned: int
    out_of: int

    @property
    def parts(self) -> int:
        return round(self.earned * _PARTS / self.out_of)

    @property
    def points(self) -> float:
        return self.parts / _PARTS


BYE = Share(AVERAGE, 1)


@dataclass
class Line:
    """One player's night. Only `rank`, `decided_by` and `final_points` take in the final."""

    player: int
    rank: int = 0
    deals: int = 0
    wins: int = 0
    duraks: int = 0
    opponents: set[int] = field(default_factory=set)
    opponents_points: float = 0.0
    parts_by_round: dict[int, int] = field(default_factory=dict)
    rounds: int = 0  # The night's, less those in which they stayed but no deal was finished.
    decided_by: Decider | None = None  # None if nobody is level on points.
    qualifying_rank: int = 0
    final_points: float | None = None  # The sum of the final's deals, for a finalist.

    @property
    def points(self) -> float:
        return sum(self.parts_by_round.values()) / _PARTS

    @property
    def points_a_round(self) -> float:
        """What a league counts, so that nights of any length count alike."""
        return self.points / (self.rounds or 1)

    def points_in(self, round_number: int) -> float | None:
        parts = self.parts_by_round.get(round_number)
        return None if parts is None else parts / _PARTS


def standings(
    tables: Iterable[TableResult], *, is_over: bool = False, old_scoring: bool = False
) -> list[Line]:
    """Everyone with a score, best first. `tables` come in the order that they were seated."""
    listed = list(tables)
    lines = _lines([table for table in listed if not table.is_final], old_scoring)
    if is_over and not old_scoring:  # A round without an opponent is not enough for a place.
        lines = {player: line for player, line in lines.items() if line.deals}
    ranked = _qualifying(lines)
    final = [deal for table in listed if table.is_final for deal in _deals_of_final(table)]
    return _after_final(ranked, final) if final else ranked


def share_of(player: int, table: TableResult, old_scoring: bool = False) -> Share | None:
    """None if the table gives the player no score."""
    finished, stayed = len(table.deals), table.done and player not in table.vacated
    if not any(player in deal for deal in table.deals):
        left_alone = set(table.players) - set(table.vacated) == {player}
        return BYE if stayed and not finished and (left_alone or old_scoring) else None
    earned = _earned(player, table.deals)
    saw_it_out = stayed if old_scoring else table.done and player in table.deals[-1]
    if not saw_it_out:
        return Share(earned, max(finished, table.deals_planned))
    return Share(earned, 2 if _ducked_the_return_deal(player, table) else finished)


def was_forfeited(table: TableResult) -> bool:
    return any(_ducked_the_return_deal(player, table) for deal in table.deals for player in deal)


def duraks_of_the_night(lines: Iterable[Line]) -> list[Line]:
    """Whoever was Durak most often, then had the fewest points a round.

    Never a winner. The final cannot pass the title on to anyone, so missing it costs nothing.
    """

    def shame(line: Line) -> tuple[int, float]:
        parts = line.parts_by_round.values()
        return line.duraks, -sum(parts) / len(parts)

    candidates = [line for line in lines if line.duraks and line.qualifying_rank > 1]
    worst = max(map(shame, candidates), default=None)
    return [line for line in candidates if shame(line) == worst and line.rank > 1]


def _lines(tables: list[TableResult], old_scoring: bool) -> dict[int, Line]:
    lines: dict[int, Line] = {}
    scoring, cut_short = scoring_tables(tables), Counter[int]()
    for (round_number, player), table in scoring.items():
        if share := share_of(player, table, old_scoring):
            line = lines.setdefault(player, Line(player))
            line.parts_by_round[round_number] = share.parts
            _count_deals(line, table.deals)
        elif not table.deals and player not in table.vacated:
            cut_short[player] += 1
    rounds = len({round_number for round_number, _ in scoring})
    for player, line in lines.items():
        line.rounds = rounds - cut_short[player]
    return lines


def _qualifying(lines: dict[int, Line]) -> list[Line]:
    for line in lines.values():
        if met := line.opponents & lines.keys():
            total = sum(sum(lines[other].parts_by_round.values()) for other in met)
            line.opponents_points = total / (_PARTS * len(met))
    ranked = sorted(lines.values(), key=lambda line: (_merit(line), line.player))
    _rank(ranked, first=1)
    for line in ranked:
        line.qualifying_rank = line.rank
    return ranked


def _merit(line: Line) -> tuple[float, ...]:
    tenths_shown = (sum(line.parts_by_round.values()) * 10 + _PARTS // 2) // _PARTS
    return -tenths_shown, -line.points, -line.wins, line.duraks, -line.opponents_points


def _rank(ranked: list[Line], first: int) -> None:
    merits = [_merit(line) for line in ranked]
    deciders = [Decider.FRACTION, Decider.WINS, Decider.DURAKS, Decider.OPPONENTS]
    _place(ranked, merits, deciders, first)


def _place(
    ranked: list[Line], merits: list[tuple[float, ...]], deciders: list[Decider], first: int
) -> None:
    """A merit is points, and then one figure for each decider."""
    for line, merit, at in zip(ranked, merits, deciding_figures(merits), strict=True):
        line.rank = first + merits.index(merit)
        line.decided_by = [None, *deciders, Decider.NOTHING][at]


def _deals_of_final(table: TableResult) -> Sequence[Places]:
    """With the return deal that a player forfeited, if any."""
    if not was_forfeited(table):
        return table.deals
    [first] = table.deals
    return [first, {player: 3 - place for player, place in first.items()}]


def _after_final(qualified: list[Line], deals: list[Places]) -> list[Line]:
    lines = {line.player: line for line in qualified}
    merits: dict[int, tuple[float, ...]] = {}
    for player in sorted(set[int]().union(*deals)):
        # A correction can leave a finalist without a qualifying score.
        line = lines.setdefault(player, Line(player, qualifying_rank=len(qualified) + 1))
        line.final_points = _earned(player, deals)
        merits[player] = -line.final_points, line.qualifying_rank
    finalists = [lines[player] for player in sorted(merits, key=lambda player: merits[player])]
    _place(finalists, sorted(merits.values()), [Decider.QUALIFYING], first=1)
    others = [line for line in qualified if line.player not in merits]
    _rank(others, first=len(finalists) + 1)
    return finalists + others


def _earned(player: int, deals: Iterable[Places]) -> int:
    return sum(points_for(deal[player], [*deal.values()]) for deal in deals if player in deal)


def _ducked_the_return_deal(player: int, table: TableResult) -> bool:
    """Beating the only opponent and walking out on them would otherwise score a perfect round."""
    first, *later = table.deals
    if later or len(first) > 2 or table.deals_planned < 2:
        return False
    won = _earned(player, [first]) == POINTS_FOR_A_WIN
    return won and first.keys() & set(table.vacated) == {player}


def scoring_tables(tables: list[TableResult]) -> dict[tuple[int, int], TableResult]:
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


def _count_deals(line: Line, deals: Iterable[Places]) -> None:
    for deal in deals:
        if line.player in deal:
            seat, places = list(deal).index(line.player), list(deal.values())
            line.deals += 1
            line.wins += winner(places) == seat
            line.duraks += durak(places) == seat
            line.opponents |= deal.keys() - {line.player}
