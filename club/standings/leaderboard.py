"""Who stands where. At most two queries, each with a few index look-ups for every player."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from decimal import Decimal
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from club.members.models import Player
from club.members.names import sort_key
from club.standings.figures import ESTABLISHED_AFTER, FIRST_RATING
from club.standings.models import Standing
from club.standings.periods import Period
from club.standings.ties import deciding_figures
from game.models import Match

SIX_MONTHS = timedelta(days=183)

_TOTALS = ("rating", "matches", "wins", "duraks", "points")
_BEFORE_ANY_MATCH = (FIRST_RATING, 0, 0, 0, 0)


Merit = tuple[int | Decimal, ...]  # The lowest is the best.


class Score(NamedTuple):
    """One player's night in a league."""

    hundredths: int
    rank: int
    dropped: bool

    @property
    def points(self) -> Decimal:
        return Decimal(self.hundredths) / 100


@dataclass(slots=True)
class Line:
    player_id: int
    name: str
    erased: bool = False
    suspended: bool = False
    away: bool = False  # No rated match for six months.
    provisional: bool = True
    rating: int = FIRST_RATING  # At the end of the period. The figures below count it alone.
    change: int = 0
    matches: int = 0  # In a league, this and `wins` count nights.
    wins: int = 0
    duraks: int = 0
    points: int | Decimal = 0
    rank: int = 0
    decided: str = ""  # What did, if another line has the same points.
    scores: list[Score | None] = field(default_factory=list)  # One for each night of a league.


def all_time() -> list[Line]:
    """Everyone who has a rating, however old. Erased players have left."""
    return by_rating([line for line in _lines(Period()) if not line.erased])


def active() -> list[Line]:
    """The list that pages show unless asked: those who have played in the last six months."""
    return by_rating([line for line in _lines(Period()) if not (line.erased or line.away)])


def by_rating(lines: list[Line]) -> list[Line]:
    """Provisional players come after all the others."""
    return ranked(lines, lambda line: (line.provisional, -line.rating))


def rank_of(standing: Standing) -> int | None:
    """A player's rank in `active`, from their newest Standing, without making the whole list."""
    if not Standing.objects.filter(_is_recent(), pk=standing.pk).exists():
        return None
    established, higher = Q(matches__gte=ESTABLISHED_AFTER), Q(rating__gt=standing.rating)
    ahead = established | higher if standing.provisional else established & higher
    newest = _newest_standings(Period(), Player.objects.filter(erased=False))
    return newest.filter(ahead, _is_recent()).count() + 1


def during(period: Period) -> list[Line]:
    """By points. Erased players keep their place, or erasing would crown someone else."""
    deciders = [
        _("Decided by fewer matches: %(number)s"),
        _("Decided by wins: %(number)s"),
        _("Decided by times as Durak: %(number)s"),
    ]
    return ranked(
        _lines(period), lambda line: (-line.points, line.matches, -line.wins, line.duraks), deciders
    )


def fill_in_ratings(lines: Sequence[Line], period: Period) -> None:
    """Each player's rating now, and its change in the period."""
    players = Player.objects.filter(pk__in=[line.player_id for line in lines])
    starts = dict(
        _newest_standings(Period(last=period.after), players).values_list("player", "rating")
    )
    now = {each.player_id: each for each in _newest_standings(Period(), players)}
    for line in lines:
        if standing := now.get(line.player_id):
            line.rating, line.provisional = standing.rating, standing.provisional
            line.change = standing.rating - starts.get(line.player_id, FIRST_RATING)


def ranked(
    lines: list[Line], merit: Callable[[Line], Merit], deciders: Sequence[str] = ()
) -> list[Line]:
    """Equal merit shares the better rank. `deciders` word each figure of it after the first."""
    merits = sorted(
        ((merit(line), line) for line in lines), key=lambda each: (each[0], sort_key(each[1].name))
    )
    ranks: dict[Merit, int] = {}
    for position, (own, line) in enumerate(merits, 1):
        line.rank = ranks.setdefault(own, position)
    if deciders:
        _say_what_decided(merits, [*deciders, _("Shared place")])
    return [line for _merit, line in merits]


def _say_what_decided(merits: list[tuple[Merit, Line]], deciders: list[str]) -> None:
    figures = deciding_figures([own for own, _line in merits])
    for (own, line), at in zip(merits, figures, strict=True):
        if at:
            figure = abs(own[at]) if at < len(own) else 0
            shown = number_format(figure, 2) if isinstance(figure, Decimal) else figure
            line.decided = deciders[at - 1] % {"number": shown}


def _lines(period: Period) -> list[Line]:
    ends = _newest(period, "player__username", "player__erased", "player__is_active", ~_is_recent())
    starts = {}
    if period.after:
        starts = {row[0]: row[1:] for row in _newest(Period(last=period.after))}
    lines = []
    for player, rating, matches, wins, duraks, points, name, erased, allowed, away in ends:
        start = starts.get(player, _BEFORE_ANY_MATCH)
        lines.append(
            Line(
                player,
                name,
                erased,
                suspended=not (allowed or erased),
                away=away,
                provisional=matches < ESTABLISHED_AFTER,
                rating=rating,
                change=rating - start[0],
                matches=matches - start[1],
                wins=wins - start[2],
                duraks=duraks - start[3],
                points=points - start[4],
            )
        )
    return lines


def _is_recent() -> Exists:
    """Whether a Standing's match ended in the last six months."""
    since = timezone.now() - SIX_MONTHS
    return Exists(Match.objects.filter(sequence=OuterRef("sequence"), ended_at__gt=since))


def _newest(period: Period, *extra: Any) -> list[tuple[Any, ...]]:
    newest = _newest_standings(period, Player.objects.all())
    return list(newest.values_list("player", *_TOTALS, *extra))


def _newest_standings(period: Period, players: QuerySet[Player]) -> QuerySet[Standing]:
    """Each player's last Standing in the period."""
    own = Standing.objects.filter(player=OuterRef("pk"), sequence__gt=period.after)
    if period.last is not None:
        own = own.filter(sequence__lte=period.last)
    newest = players.values(newest=Subquery(own.order_by("-sequence").values("pk")[:1]))
    return Standing.objects.filter(pk__in=newest)
