"""Who stands where, by rating or by points. A query takes a few index look-ups for each player."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery, Sum
from django.utils import timezone

from club.members.models import Player, PlayerQuerySet, name_order
from club.scoring.ranking import Metric, Row, ranked
from club.scoring.season import BY_MATCHES
from club.standings.figures import ESTABLISHED_AFTER, FIRST_RATING
from club.standings.models import MatchPoints, Standing
from game.matches.order import first_since
from game.models import Match

SIX_MONTHS = timedelta(days=183)

_BY_RATING = Metric(lambda row: not row.provisional), Metric(lambda row: row.rating)


def all_time() -> list[Row]:
    """Everyone who has a rating, however old. Erased players have left."""
    newest = _newest(Player.objects.filter(erased=False)).order_by(*name_order("player"))
    columns = "player", "player__username", "player__is_active", "rating", "matches", "wins"
    return by_rating(
        Row(
            player,
            name,
            suspended=not allowed,
            played=played,
            wins=wins,
            duraks=duraks,
            rating=rating,
            provisional=played < ESTABLISHED_AFTER,
            away=away,
            guest=status == Player.Membership.GUEST,
        )
        for player, name, allowed, rating, played, wins, duraks, away, status in newest.values_list(
            *columns, "duraks", ~_is_recent(), "player__membership"
        )
    )


def ratings() -> dict[int, int]:
    return dict(_newest(Player.objects.all()).values_list("player", "rating"))


def active() -> list[Row]:
    """The list that pages show unless asked: members who have played in the last six months."""
    return by_rating(row for row in all_time() if not (row.away or row.guest))


def by_rating(rows: Iterable[Row]) -> list[Row]:
    """Rank the rows, with provisional players after all the others."""
    return ranked(rows, _BY_RATING)


def rank_of(standing: Standing) -> int | None:
    """A player's rank in `active`, from their newest Standing, without making the whole list."""
    listed = Player.objects.filter(erased=False).exclude(membership=Player.Membership.GUEST)
    if not Standing.objects.filter(_is_recent(), pk=standing.pk, player__in=listed).exists():
        return None
    established, higher = Q(matches__gte=ESTABLISHED_AFTER), Q(rating__gt=standing.rating)
    ahead = established | higher if standing.provisional else established & higher
    return _newest(listed).filter(ahead, _is_recent()).count() + 1


def since(moment: datetime) -> list[Row]:
    """The players, ranked by the points of the rated matches that have ended since then."""
    lately = Match.objects.filter(sequence__gte=first_since(moment))
    return by_points(MatchPoints.objects.filter(match__in=lately), Player.objects.all())


def by_points(counted: QuerySet[MatchPoints], players: PlayerQuerySet) -> list[Row]:
    """Add these up. Erased players keep their place, or erasing would crown someone else."""
    sums = counted.values_list("player").annotate(
        Sum("played"), Sum("points"), Sum("wins"), Sum("duraks")
    )
    totals = {player: figures for player, *figures in sums if figures[0]}
    rows = rows_for(players.filter(pk__in=totals))
    for row in rows:
        row.played, row.points, row.wins, row.duraks = totals[row.player]
    return ranked(rows, BY_MATCHES)


def rows_for(players: PlayerQuerySet) -> list[Row]:
    """A blank row for each, by name, which is the order of those who share a rank."""
    found = players.by_name().values_list("pk", "username", "erased", "is_active")
    return [Row(pk, name, erased, not (allowed or erased)) for pk, name, erased, allowed in found]


def fill_in_ratings(rows: list[Row], start: datetime, end: datetime | None = None) -> None:
    """Give each row its player's rating at the end, or now, and its change since the start."""
    players = Player.objects.filter(pk__in=[row.player for row in rows])
    before = dict(_newest(players, first_since(start)).values_list("player", "rating"))
    newest = _newest(players, first_since(end) if end else None)
    after = {player: rest for player, *rest in newest.values_list("player", "rating", "matches")}
    for row in rows:
        row.rating, matches = after.get(row.player, (FIRST_RATING, 0))
        row.provisional = matches < ESTABLISHED_AFTER
        row.change = row.rating - before.get(row.player, FIRST_RATING)


def _is_recent() -> Exists:
    """Whether a Standing's match ended in the last six months."""
    long_ago = timezone.now() - SIX_MONTHS
    return Exists(Match.objects.filter(sequence=OuterRef("sequence"), ended_at__gt=long_ago))


def _newest(players: QuerySet[Player], before: int | None = None) -> QuerySet[Standing]:
    """Each player's last Standing, or their last before a sequence number."""
    own = Standing.objects.filter(player=OuterRef("pk"))
    if before is not None:
        own = own.filter(sequence__lt=before)
    newest = players.values(newest=Subquery(own.order_by("-sequence").values("pk")[:1]))
    return Standing.objects.filter(pk__in=newest)
