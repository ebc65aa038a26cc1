"""The leaderboard, a season's standings, and the page that explains them."""

from collections.abc import Callable
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from club.members.names import sort_key
from club.standings import days, figures, leaderboard, ledger, periods
from club.standings.leaderboard import Line
from club.standings.models import Season
from club.standings.ratings import rebuild_pending
from club.standings.season_table import table_of
from club.standings.signals import night_in_play

LINES_A_PAGE = 50

_LABELS = {
    "name": _("Player"),
    "rating": _("Rating"),
    "points": _("Points"),
    "matches": _("Matches"),
    "wins": _("Wins"),
    "duraks": _("Durak"),
    "change": pgettext_lazy("of a rating", "Change"),
}
# Best first. Sorting is stable, so equal lines stay in order of rank.
_ORDERS: dict[str, Callable[[Line], Any]] = {
    "name": lambda line: sort_key(line.name),
    "rating": lambda line: (line.provisional, -line.rating),
    "points": lambda line: line.rank,  # A night's final comes before its points.
    "matches": lambda line: -line.matches,
    "wins": lambda line: -line.wins,
    "duraks": lambda line: -line.duraks,
    "change": lambda line: -line.change,
}
_ALL_TIME_COLUMNS = ("name", "rating", "matches", "wins", "duraks")
_PERIOD_COLUMNS = ("name", "points", "matches", "wins", "duraks", "rating", "change")
_LEAGUE_COLUMNS = ("name", "points", "matches", "wins")
_LEAGUE_LABELS = {
    "matches": pgettext_lazy("column: nights", "Played"),
    "wins": pgettext_lazy("column: nights", "Won"),
}


def leaderboard_page(request: HttpRequest) -> HttpResponse:
    period = request.GET.get("period")
    context: dict[str, Any]
    if period == "tonight":
        context = _tonight(request)
    elif period == "season":
        season = Season.running()
        context = _season(request, season) if season else _board(request, [], _PERIOD_COLUMNS)
    else:
        period = "all"
        context = _by_rating(request)
    return render(request, "standings/leaderboard.html", context | {"period": period})


def season_page(request: HttpRequest, season_id: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=season_id)
    context = _season(request, season) | {"champions": season.champions.by_name()}
    return render(request, "standings/season.html", context)


def explanation(request: HttpRequest) -> HttpResponse:
    tables = [range(1, size + 1) for size in (2, 3, 4)]
    context = {
        "first_rating": figures.FIRST_RATING,
        "established_after": figures.ESTABLISHED_AFTER,
        "keeps_old": ledger.method_in_use() is figures.OLD_METHOD,
        "chances": figures.AHEAD_IN_100.items(),
        "day_begins": days.DAY_BEGINS,
        "points": [[figures.points_for(place, places) for place in places] for places in tables],
    }
    return render(request, "standings/explanation.html", context)


def _by_rating(request: HttpRequest) -> dict[str, Any]:
    lines, everyone = leaderboard.all_time(), "everyone" in request.GET
    active = [line for line in lines if not line.away]
    board = _board(request, lines if everyone else leaderboard.by_rating(active), _ALL_TIME_COLUMNS)
    return board | {"everyone": everyone, "away": len(lines) - len(active)}


def _tonight(request: HttpRequest) -> dict[str, Any]:
    zone = timezone.get_current_timezone()
    period = periods.tonight(zone)
    if night := night_in_play():
        leaderboard.fill_in_ratings(night.lines, period)
        return _board(request, night.lines, _PERIOD_COLUMNS) | {"tonight": night}
    lines = leaderboard.during(period)
    return _board(request, lines, _PERIOD_COLUMNS) | {"since": periods.evening_began(zone)}


def _season(request: HttpRequest, season: Season) -> dict[str, Any]:
    table = table_of(season)
    columns = _LEAGUE_COLUMNS if season.best_nights else _PERIOD_COLUMNS
    return _board(request, table.rows, columns) | {"season": season, "nights": table.nights}


def _board(request: HttpRequest, lines: list[Line], columns: tuple[str, ...]) -> dict[str, Any]:
    """What standings/board.html needs. `?sort=wins` puts the most first, `-wins` the fewest."""
    asked = request.GET.get("sort", "")
    sort = asked if asked.removeprefix("-") in columns else columns[1]
    column, backwards = sort.removeprefix("-"), sort.startswith("-")
    lines = sorted(lines, key=_ORDERS[column], reverse=backwards)
    page = Paginator(lines, LINES_A_PAGE).get_page(request.GET.get("page"))
    shown, viewer = list(page), request.user.pk
    if all(line.player_id != viewer for line in shown):
        shown += [line for line in lines if line.player_id == viewer]
    direction = "ascending" if backwards != (column == "name") else "descending"
    league = columns == _LEAGUE_COLUMNS
    labels = _LABELS | _LEAGUE_LABELS if league else _LABELS
    headings = [
        {
            "key": key,
            "label": labels[key],
            "sort": f"-{key}" if key == sort else key,
            "direction": direction if key == column else "",
            "wide_only": key not in columns[: 2 if league else 5],
        }
        for key in columns
    ]
    return {
        "lines": shown,
        "page": page,
        "headings": headings,
        "by_points": "points" in columns,
        "rebuilding": not league and rebuild_pending(),
    }
