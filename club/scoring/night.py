"""A night's standings from its tables: the rounds, the final and the Durak of the night."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from club.scoring.points import (
    PARTS,
    Places,
    TableResult,
    earned_by,
    scoring_tables,
    share_behind,
    share_of,
    was_forfeited,
)
from club.scoring.ranking import Metric, Row, Score, TieBreak, ranked
from game.engine import durak, winner

QUALIFYING = (
    Metric(lambda row: (round(row.points * PARTS) * 10 + PARTS // 2) // PARTS),  # As shown.
    Metric(lambda row: row.points, TieBreak.EXACT_POINTS),
    Metric(lambda row: row.wins, TieBreak.WINS),
    Metric(lambda row: -row.duraks, TieBreak.DURAKS),
    Metric(lambda row: row.opponents_points, TieBreak.OPPONENTS),
)
FINAL = (
    Metric(lambda row: row.final_points or 0),
    Metric(lambda row: -row.qualifying_rank, TieBreak.QUALIFYING),
)


def night_rows(
    tables: Iterable[TableResult],
    *,
    is_over: bool = False,
    adjustments: Iterable[tuple[int, int | None]] = (),
) -> list[Row]:
    """Everyone with a score, best first. `tables` come in the order that they were seated.

    An adjustment is a player and the points given to them, or None if they are disqualified.
    """
    listed, extra, disqualified = list(tables), Counter[int](), set()
    for player, points in adjustments:
        extra[player] += points or 0
        disqualified |= {player} if points is None else set()
    rows = _rounds([each for each in listed if not each.is_final], is_over, extra)
    qualified = ranked((row for row in rows if row.player not in disqualified), QUALIFYING)
    for row in qualified:
        row.qualifying_rank = row.rank
    final = [deal for table in listed if table.is_final for deal in _deals_of_final(table)]
    return _after_final(qualified, final, disqualified) if final else qualified


def rows_from_totals(totals: Sequence[tuple[int, int, float | None]], rounds: int) -> list[Row]:
    """The rows for each player's place and any points.

    With 0 rounds, a league scores them by place.
    """
    places, rows = [place for _, place, _ in totals], {}
    for player, place, points in totals:
        score = points / rounds if rounds and points is not None else share_behind(place, places)
        rows[player] = (
            place,
            Row(player, points=score if points is None else points, points_a_round=score),
        )
    return ranked((row for _, row in rows.values()), [Metric(lambda row: -rows[row.player][0])])


def duraks_of_the_night(rows: Iterable[Row]) -> list[Row]:
    """Whoever was Durak most often, then had the fewest points a round.

    Never a winner. The final cannot pass the title on to anyone, so missing it costs nothing.
    """

    def shame(row: Row) -> tuple[int, float]:
        parts = [round(score.points * PARTS) for score in row.scores if score is not None]
        return row.duraks, -sum(parts) / len(parts)

    candidates = [row for row in rows if row.duraks and row.qualifying_rank > 1]
    worst = max(map(shame, candidates), default=None)
    return [row for row in candidates if shame(row) == worst and row.rank > 1]


def _rounds(tables: list[TableResult], is_over: bool, extra: Counter[int]) -> list[Row]:
    rows: dict[int, Row] = {}
    parts: dict[int, dict[int, int]] = defaultdict(dict)
    met: dict[int, set[int]] = defaultdict(set)
    scoring, cut_short, placed = scoring_tables(tables), Counter[int](), set()
    for (number, player), table in scoring.items():
        if share := share_of(player, table):
            parts[player][number] = share.parts
            _count_deals(rows.setdefault(player, Row(player)), table.deals)
            met[player].update(*(deal for deal in table.deals if player in deal))
            # A round without an opponent is not enough for a place, unless that was announced.
            if table.deals or not is_over or player in table.announced:
                placed.add(player)
        elif not table.deals and player not in table.vacated:
            cut_short[player] += 1
    totals = {player: sum(parts[player].values()) for player in placed}
    counted = {number for number, _ in scoring}
    columns = range(1, max((number for each in placed for number in parts[each]), default=0) + 1)
    for player in placed:
        row, own = rows[player], parts[player]
        row.adjusted_by = extra[player]
        row.points = (totals[player] + extra[player] * PARTS) / PARTS
        # A round in which they stayed, but their table finished no deal, is left out.
        row.points_a_round = row.points / (len(counted) - cut_short[player])
        row.scores = [Score(own[number] / PARTS) if number in own else None for number in columns]
        if others := met[player] & placed - {player}:
            row.opponents_points = sum(totals[other] for other in others) / (PARTS * len(others))
    return [rows[player] for player in sorted(placed)]


def _count_deals(row: Row, deals: Iterable[Places]) -> None:
    for deal in deals:
        if row.player in deal:
            seat, places = list(deal).index(row.player), list(deal.values())
            row.played += 1
            row.wins += winner(places) == seat
            row.duraks += durak(places) == seat


def _deals_of_final(table: TableResult) -> Sequence[Places]:
    """The final's deals, with the return deal that a player forfeited, if any."""
    if not was_forfeited(table):
        return table.deals
    [first] = table.deals
    return [first, {player: 3 - place for player, place in first.items()}]


def _after_final(qualified: list[Row], deals: list[Places], disqualified: set[int]) -> list[Row]:
    rows, finalists = {row.player: row for row in qualified}, []
    blank: list[Score | None] = [None] * len(qualified[0].scores) if qualified else []
    for player in sorted(set[int]().union(*deals) - disqualified):
        # A correction can leave a finalist without a qualifying score.
        row = rows.pop(player, Row(player, scores=blank, qualifying_rank=len(qualified) + 1))
        row.final_points = earned_by(player, deals)
        finalists.append(row)
    return ranked(finalists, FINAL) + ranked(rows.values(), QUALIFYING, len(finalists) + 1)
