"""A night's standings, read from its matches as they stand now."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from django.db.models import Count, Q, Sum

from club.members.models import Player
from club.nights.models import AnnouncedScore, Chair, Disagreement, Night, NightMatch, NightTable
from club.scoring.night import duraks_of_the_night, night_rows, rows_from_totals
from club.scoring.points import Announced, Share, TableResult
from club.scoring.ranking import Row, Standings, Unsettled
from game.models import Match
from game.runtime.shared import Shared
from lobby.changes import last_change

_shared: Shared[object, Standings] = Shared()


def standings_of(night: Night) -> Standings:
    if night.from_totals:
        totals = list(night.totals.values_list("player", "place", "points"))
        return Standings(named(rows_from_totals(totals, night.rounds_planned)))
    tables, adjustments = table_results(night), night.adjustments.values_list("player", "points")
    rows = named(night_rows(tables.values(), is_over=not night.is_open, adjustments=adjustments))
    return Standings(rows, why_unsettled(night), duraks_of_the_night(rows))


def shared_standings_of(night: Night) -> Standings:
    """One copy for all the phones, which show them after every deal. Do not change its rows."""
    return _shared.get(lambda: _what_standings_depend_on(night), lambda _: standings_of(night))


def why_unsettled(night: Night) -> Unsettled | None:
    return Unsettled.PLAYING if night.is_open else what_is_owed([night.pk])


def what_is_owed(night_ids: Iterable[int]) -> Unsettled | None:
    """A slip or a decision that any of these nights is waiting for."""
    if NightTable.objects.filter(round__night__in=night_ids, slip_missing=True).exists():
        return Unsettled.SLIP_MISSING
    # There are hardly any, so reading them all is quicker than searching a year of deals.
    disputed = Disagreement.objects.values_list("deal__table__round__night", flat=True)
    return None if set(disputed).isdisjoint(night_ids) else Unsettled.DISPUTE


def named(rows: list[Row]) -> list[Row]:
    """Fill in each row's name and standing as a member."""
    players = Player.objects.filter(pk__in=[row.player for row in rows])
    found = {each[0]: each for each in players.values_list("pk", "username", "erased", "is_active")}
    for row in rows:
        _, row.name, row.erased, active = found[row.player]
        row.suspended = not (active or row.erased)
    return rows


def table_results(night: Night) -> dict[int, TableResult]:
    """Every table of the night by its id, in the order seated."""
    chairs: dict[int, dict[int, bool]] = defaultdict(dict)
    seated = Chair.objects.filter(table__round__night=night)
    for table_id, player_id, vacated in seated.values_list("table", "player", "vacated"):
        chairs[table_id][player_id] = vacated
    deals: dict[int, dict[int, dict[int, int]]] = defaultdict(lambda: defaultdict(dict))
    void = set()
    # The status is not in the filter: SQLite would then walk through every finished match.
    seats = NightMatch.objects.filter(table__round__night=night).values_list(
        "table", "pk", "match__status", "match__seats__player", "match__seats__place"
    )
    for table_id, deal_id, status, player_id, place in seats:
        if status == Match.Status.FINISHED and place:
            deals[table_id][deal_id][player_id] = place
        elif status == Match.Status.VOID:
            void.add((table_id, deal_id))
    voided, announced = Counter(table_id for table_id, _ in void), _announced(night)
    tables = NightTable.objects.filter(round__night=night).order_by("pk")
    return {
        pk: TableResult(
            round=round_number,
            players=list(chairs[pk]),
            deals=list(deals[pk].values()),
            deals_planned=planned,
            voided=voided[pk],
            done=done,
            cut=cut,
            vacated={player for player, vacated in chairs[pk].items() if vacated},
            is_final=is_final,
            announced=announced[pk],
        )
        for pk, round_number, planned, done, cut, is_final in tables.values_list(
            "pk", "round__number", "deals_planned", "done", "cut", "round__is_final"
        )
    }


def _announced(night: Night) -> dict[int, dict[int, Announced]]:
    by_table: dict[int, dict[int, Announced]] = defaultdict(dict)
    for each in AnnouncedScore.objects.filter(table__round__night=night):
        share = Share(each.earned, each.out_of)
        by_table[each.table_id][each.player_id] = Announced(share, each.deals)
    return by_table


def _what_standings_depend_on(night: Night) -> object:
    """A key that changes with the standings.

    Deals on phones finish without revising the night, because that is on a move's path.
    """
    marks = NightTable.objects.filter(round__night=night).aggregate(
        tables=Count("pk", distinct=True),
        tables_done=Count("pk", distinct=True, filter=Q(done=True)),
        finished=Sum("deals__match", filter=Q(deals__match__status=Match.Status.FINISHED)),
    )
    return night.pk, night.opened_at, night.revision, marks, last_change()  # That covers names.
