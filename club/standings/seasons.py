"""A season's standings and its champions."""

from collections import defaultdict
from dataclasses import dataclass, field

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from club.members.models import Player, PlayerQuerySet
from club.nights.models import Night
from club.nights.scores import what_is_owed
from club.scoring.ranking import Row, Standings, Unsettled, ranked
from club.scoring.season import BY_NIGHTS, add_best_nights
from club.standings import leaderboard
from club.standings.models import MatchPoints, Placing, Season, StatusAtEnd


@dataclass(frozen=True, slots=True)
class SeasonStandings(Standings):
    nights: list[Night] = field(default_factory=list)  # Oldest first. Only a league has any.


def standings_of(season: Season) -> SeasonStandings:
    if season.best_nights is None:
        rows = leaderboard.by_points(MatchPoints.objects.filter(season=season), _members(season))
        return SeasonStandings(rows, why_unsettled(season))
    placed = Exists(Placing.objects.filter(night=OuterRef("pk")))
    nights = list(season.nights.filter(placed).order_by("opened_at", "pk"))
    return SeasonStandings(
        _league(nights, season.best_nights, _members(season)), why_unsettled(season), nights=nights
    )


def why_unsettled(season: Season) -> Unsettled | None:
    if season.last_day is None:
        return Unsettled.PLAYING
    nights = season.nights.values_list("pk", "is_open", F("revision") - F("placings_revision"))
    if any(is_open or behind for _, is_open, behind in nights):
        return Unsettled.NIGHT_OPEN
    return what_is_owed([pk for pk, _, _ in nights])


def crown(season: Season, standings: Standings | None = None) -> None:
    """Name the champions, or none while the standings are not settled. Call it under the lock."""
    if season.last_day is None:
        season.champions.clear()
        return
    standings = standings or standings_of(season)
    leaders = [row.player for row in standings.rows if row.rank == 1]
    season.champions.set([] if standings.unsettled else leaders)


def guest_ids(season: Season | None) -> QuerySet[Player, int]:
    """Who counts as a guest in it. A later change of status leaves an ended season as it was."""
    kept = StatusAtEnd.objects.filter(season=season)
    then = Q(pk__in=kept.filter(was_guest=True).values("player"))
    now = Q(membership=Player.Membership.GUEST) & ~Q(pk__in=kept.values("player"))
    return Player.objects.filter(then | now).values_list("pk", flat=True)


def _members(season: Season) -> PlayerQuerySet:
    return Player.objects.exclude(pk__in=guest_ids(season))


def _league(nights: list[Night], best: int, members: PlayerQuerySet) -> list[Row]:
    columns = {night.pk: column for column, night in enumerate(nights)}
    placings = Placing.objects.filter(night__in=columns)
    played = defaultdict(list)
    for player, night, score, rank in placings.values_list("player", "night", "score", "rank"):
        played[player].append((columns[night], score, rank == 1))
    # A night can be corrected between the two queries.
    players = members.filter(pk__in=placings.values("player"))
    rows = [row for row in leaderboard.rows_for(players) if row.player in played]
    for row in rows:
        add_best_nights(row, played[row.player], len(nights), best)
    return ranked(rows, BY_NIGHTS)
