"""A night's tables deal by deal, with the sums that a member can check."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Prefetch, Q, QuerySet

from club.members.models import Player
from club.nights.models import PLAYED, Disagreement, Night, NightMatch, NightTable, Round
from club.nights.scores import table_results
from club.scoring import points
from club.scoring.points import points_for
from game.matches.entered import places_from
from game.models import Match, Seat


class DealPlace(NamedTuple):
    place: int
    name: str
    points: int


@dataclass(frozen=True)
class PlayedDeal:
    number: int
    stored: NightMatch
    placings: list[DealPlace]  # Best first.

    @property
    def match(self) -> Match:
        return self.stored.match

    @property
    def is_void(self) -> bool:
        return self.match.status == Match.Status.VOID

    @property
    def is_disputed(self) -> bool:
        return bool(self.stored.disagreements.all())


class Sum(NamedTuple):
    name: str
    share: points.Share
    is_bye: bool
    elsewhere: bool  # The player was at two tables in the round, and scores at the other.


@dataclass(frozen=True)
class TableHistory:
    table: NightTable
    deals: list[PlayedDeal]
    scores: list[Sum]
    forfeited: bool
    counts: bool  # False in a round that was cut before every table had finished a deal.

    @property
    def lacks_a_deal(self) -> bool:
        table = self.table
        return table.real_cards and table.done and len(self.deals) < table.deals_planned


class Dispute(NamedTuple):
    disagreement: Disagreement
    deal: PlayedDeal
    placings: list[DealPlace]


def deals_at(tables: Iterable[NightTable]) -> dict[int, list[PlayedDeal]]:
    """The finished and the void deals of each table."""
    seats = Prefetch("match__seats", Seat.objects.select_related("player"))
    played = (
        NightMatch.objects.filter(table__in=tables)
        .select_related("match", "entered_by")
        .defer("match__deal")
        .prefetch_related(seats, "disagreements")
    )
    deals: dict[int, list[PlayedDeal]] = defaultdict(list)
    # The status is not in the filter: SQLite would then walk through every finished match.
    for stored in (each for each in played if each.match.status in PLAYED):
        order = {s.player: s.place for s in stored.match.seats.all() if s.player and s.place}
        earlier = deals[stored.table_id]
        earlier.append(PlayedDeal(len(earlier) + 1, stored, _placings(order)))
    return deals


def rounds_played(night: Night) -> list[Round]:
    """The rounds that have a deal to show, or a slip to type."""
    deals = NightMatch.objects.filter(table__round__night=night)
    # The status is not in the filter: SQLite would then walk through every finished match.
    dealt = deals.values_list("table__round", "match__status").order_by().distinct()
    slips = NightTable.objects.filter(round__night=night, real_cards=True, done=True)
    ids = {pk for pk, status in dealt if status in PLAYED}
    return list(night.rounds.filter(Q(pk__in=ids) | Q(pk__in=slips.values("round"))))


def tables_of(shown: Round) -> list[TableHistory]:
    """The round's tables with their deals, except the tables that came to nothing."""
    tables = shown.tables.all()
    deals, results = deals_at(tables), table_results(shown.night)
    scoring = points.scoring_tables(list(results.values()))
    lost = points.lost_rounds(results.values())
    players = Player.objects.filter(pk__in={player for _, player in scoring})
    names = dict(players.values_list("pk", "username"))
    found = []
    for table in tables.filter(pk__in=results).order_by("number", "pk"):
        result, scores = results[table.pk], []
        for player in sorted(names.keys() & result.everyone) if result.round not in lost else ():
            share = points.share_of(player, result)
            counts = scoring.get((result.round, player)) is result
            if share and (result.deals or (counts and not result.is_final)):
                scores.append(Sum(names[player], share, not result.deals, not counts))
        scores.sort(key=lambda score: -score.share.points)
        forfeited = points.was_forfeited(result)
        history = TableHistory(table, deals[table.pk], scores, forfeited, result.round not in lost)
        if history.deals or scores or history.lacks_a_deal:
            found.append(history)
    return found


def disputes(disagreements: QuerySet[Disagreement]) -> list[Dispute]:
    found = []
    for each in disagreements.select_related("by", "deal__table__round"):
        order, table = each.order(), each.deal.table
        players = Player.objects.in_bulk(order)
        placings = _placings({players[player]: place for player, place in order.items()})
        deals = deals_at([table])[table.pk]
        found += [Dispute(each, deal, placings) for deal in deals if deal.stored == each.deal]
    return found


def _placings(order: Mapping[Player, int]) -> list[DealPlace]:
    if len(order) < 2:  # A merge can leave a disagreement with one chair.
        return []
    places = places_from(list(order.values()))
    return sorted(
        DealPlace(place, player.username, points_for(place, places))
        for player, place in zip(order, places, strict=True)
    )
