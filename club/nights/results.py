"""A night's results, read from its matches as they stand now, so voiding and merging just work."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.db.models import Count, Q, Sum
from django.utils.formats import number_format
from django.utils.translation import gettext

from club.members.models import Player
from club.nights import points
from club.nights.models import Chair, Night, NightMatch, NightTable
from game.models import Match
from game.runtime.shared import Shared
from lobby.changes import last_change

PODIUM_PLACES = 3


@dataclass(frozen=True)
class Row:
    name: str
    line: points.Line
    by_round: list[float | None]

    @property
    def tie_break(self) -> str:
        """What decided, in a few words, if the player is level on points with another."""
        line = self.line
        match line.decided_by:
            case points.Decider.FRACTION:
                figure = number_format(round(line.points, 2), 2)
                return gettext("Decided by exact points: %(number)s") % {"number": figure}
            case points.Decider.WINS:
                return gettext("Decided by wins: %(number)s") % {"number": line.wins}
            case points.Decider.DURAKS:
                return gettext("Decided by times as Durak: %(number)s") % {"number": line.duraks}
            case points.Decider.OPPONENTS:
                figure = number_format(round(line.opponents_points, 2), 2)
                return gettext("Decided by opponents' points: %(number)s") % {"number": figure}
            case points.Decider.QUALIFYING:
                rank = line.qualifying_rank
                return gettext("Decided by qualifying place: %(number)s") % {"number": rank}
            case points.Decider.NOTHING:
                return gettext("Shared place")
        return ""


@dataclass(frozen=True)
class Results:
    rounds: range  # Without the final.
    rows: list[Row]
    podium: list[Row]
    duraks: list[Row]

    @property
    def finalists(self) -> list[Row]:
        return [row for row in self.rows if row.line.final_points is not None]


_shared: Shared[object, Results] = Shared()


def shared_results_of(night: Night) -> Results:
    """Every phone shows them after every deal."""
    return _shared.get(lambda: _what_results_depend_on(night), lambda _: results_of(night))


def _what_results_depend_on(night: Night) -> object:
    finished = Q(deals__match__status=Match.Status.FINISHED)
    marks = NightTable.objects.filter(round__night=night).aggregate(
        tables=Count("pk", distinct=True),
        tables_done=Count("pk", distinct=True, filter=Q(done=True)),
        finished=Sum("deals__match", filter=finished),
        voided=Sum("deals__match", filter=Q(deals__match__status=Match.Status.VOID)),
        corrections=Sum("deals__match__revision", filter=finished),
    )
    # `last_change` covers every name, and merges.
    return night.pk, night.is_open, night.old_scoring, marks, last_change()


def results_of(night: Night) -> Results:
    tables = table_results(night).values()
    lines = points.standings(tables, is_over=not night.is_open, old_scoring=night.old_scoring)
    players = Player.objects.filter(pk__in=[line.player for line in lines])
    names = dict(players.values_list("pk", "username"))
    rounds = range(
        1, max((number for line in lines for number in line.parts_by_round), default=0) + 1
    )
    rows = {
        line.player: Row(names[line.player], line, [line.points_in(number) for number in rounds])
        for line in lines
        if line.player in names  # A merge can remove one between two queries.
    }
    return Results(
        rounds=rounds,
        rows=list(rows.values()),
        podium=[row for row in rows.values() if row.line.rank <= PODIUM_PLACES],
        duraks=[
            rows[line.player]
            for line in points.duraks_of_the_night(row.line for row in rows.values())
        ],
    )


def would_score_differently(night: Night) -> bool:
    """Whether today's rule would change the standings of a night from version 1.0."""
    if not night.old_scoring:
        return False
    tables = table_results(night).values()
    old, new = (points.standings(tables, is_over=True, old_scoring=each) for each in (True, False))
    return old != new


def table_results(night: Night) -> dict[int, points.TableResult]:
    """Every table of the night by its id, in the order seated."""
    chairs: dict[int, dict[int, bool]] = defaultdict(dict)
    for table_id, player_id, vacated in Chair.objects.filter(table__round__night=night).values_list(
        "table", "player", "vacated"
    ):
        chairs[table_id][player_id] = vacated
    deals: dict[int, dict[int, dict[int, int]]] = defaultdict(lambda: defaultdict(dict))
    played = NightMatch.objects.filter(table__round__night=night)
    for table_id, deal_id, player_id, place in played.filter(
        match__status=Match.Status.FINISHED
    ).values_list("table", "pk", "match__seats__player", "match__seats__place"):
        if place:
            deals[table_id][deal_id][player_id] = place
    voided = Counter(played.filter(match__status=Match.Status.VOID).values_list("table", flat=True))
    tables = NightTable.objects.filter(round__night=night).order_by("pk")
    return {
        pk: points.TableResult(
            round=round_number,
            players=list(chairs[pk]),
            deals=list(deals[pk].values()),
            deals_planned=planned - voided[pk],
            done=done,
            vacated={player for player, vacated in chairs[pk].items() if vacated},
            is_final=is_final,
        )
        for pk, round_number, planned, done, is_final in tables.values_list(
            "pk", "round__number", "deals_planned", "done", "round__is_final"
        )
    }
