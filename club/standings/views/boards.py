"""The leaderboard, a season's standings, and the page that explains them."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from club.members.names import sort_key
from club.nights import days
from club.nights.models import Night
from club.nights.scores import shared_standings_of
from club.scoring.points import points_for
from club.scoring.ranking import Row
from club.site.models import Club
from club.standings import figures, leaderboard, seasons
from club.standings.models import Season
from club.standings.ratings import rebuild_pending

ROWS_A_PAGE = 50
LEAGUE_ROWS_A_PAGE = 100

_LABELS = {
    "name": _("Player"),
    "rating": _("Rating"),
    "points": _("Points"),
    "matches": _("Matches"),
    "wins": _("Wins"),
    "change": pgettext_lazy("of a rating", "Change"),
}
# Best first. Sorting is stable, so equal rows stay in order of rank.
_ORDERS: dict[str, Callable[[Row], Any]] = {
    "name": lambda row: sort_key(row.name),
    "rating": lambda row: (row.provisional, -row.rating),
    "points": lambda row: row.rank,  # A night's final comes before its points.
    "matches": lambda row: -row.played,
    "wins": lambda row: -row.wins,
    "duraks": lambda row: -row.duraks,
    "change": lambda row: -row.change,
}
_ALL_TIME_COLUMNS = ("name", "rating", "matches", "wins", "duraks")
_PERIOD_COLUMNS = ("name", "points", "matches", "wins", "duraks", "rating", "change")
_LEAGUE_COLUMNS = ("name", "points", "matches", "wins")
_LEAGUE_LABELS = {
    "matches": pgettext_lazy("column: nights", "Played"),
    "wins": pgettext_lazy("column: nights", "Won"),
}


def leaderboard_page(request: HttpRequest) -> HttpResponse:
    period, season = request.GET.get("period"), Season.running()
    if request.GET.keys() <= {"page"} and season and season.best_nights:
        period = "season"
    context: dict[str, Any]
    if period == "tonight":
        context = _tonight(request)
    elif period == "season":
        context = _season(request, season) if season else _board(request, [], _PERIOD_COLUMNS)
    else:
        period = "all"
        context = _by_rating(request)
    return render(request, "standings/leaderboard.html", context | {"period": period})


def season_page(request: HttpRequest, season_id: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=season_id)
    context = _season(request, season) | {"champions": season.champions.by_name(), "period": None}
    return render(request, "standings/season.html", context)


def explanation(request: HttpRequest) -> HttpResponse:
    tables = [range(1, size + 1) for size in (2, 3, 4)]
    context = {
        "first_rating": figures.FIRST_RATING,
        "established_after": figures.ESTABLISHED_AFTER,
        "chances": figures.AHEAD_IN_100.items(),
        "day_begins": days.DAY_BEGINS,
        "points": [[points_for(place, places) for place in places] for places in tables],
    }
    return render(request, "standings/explanation.html", context)


def _by_rating(request: HttpRequest) -> dict[str, Any]:
    rows, everyone = leaderboard.all_time(), "everyone" in request.GET
    active = [row for row in rows if not (row.away or row.guest)]
    board = _board(request, rows if everyone else leaderboard.by_rating(active), _ALL_TIME_COLUMNS)
    return board | {"everyone": everyone, "unlisted": len(rows) - len(active)}


def _tonight(request: HttpRequest) -> dict[str, Any]:
    since, context = days.beginning_of(days.today()), dict[str, Any]()
    if night := Night.tonight():
        standings = shared_standings_of(night)
        rows = [replace(row) for row in standings.rows]
        context = {"tonight": night, "standings": standings}
    else:
        rows, context = leaderboard.since(since), {"since": since}
    leaderboard.fill_in_ratings(rows, since)
    return _board(request, rows, _PERIOD_COLUMNS) | context


def _season(request: HttpRequest, season: Season) -> dict[str, Any]:
    standings = seasons.standings_of(season)
    if not season.best_nights:
        end = days.beginning_of(season.last_day + timedelta(days=1)) if season.last_day else None
        leaderboard.fill_in_ratings(standings.rows, days.beginning_of(season.first_day), end)
    columns = _LEAGUE_COLUMNS if season.best_nights else _PERIOD_COLUMNS
    context = {"season": season, "standings": standings, "nights": standings.nights}
    return _board(request, standings.rows, columns) | context


def _board(request: HttpRequest, rows: list[Row], columns: tuple[str, ...]) -> dict[str, Any]:
    """What standings/board.html needs. `?sort=wins` puts the most first, `-wins` the fewest."""
    asked = request.GET.get("sort", "")
    sort = asked if asked.removeprefix("-") in columns else columns[1]
    column, backwards = sort.removeprefix("-"), sort.startswith("-")
    rows = sorted(rows, key=_ORDERS[column], reverse=backwards)
    size = LEAGUE_ROWS_A_PAGE if columns == _LEAGUE_COLUMNS else ROWS_A_PAGE
    if "whole" in request.GET:  # For printing.
        size = max(size, len(rows))
    page = Paginator(rows, size).get_page(request.GET.get("page"))
    shown, viewer = list(page), request.user.pk
    if all(row.player != viewer for row in shown):
        shown += [row for row in rows if row.player == viewer]
    direction = "ascending" if backwards != (column == "name") else "descending"
    league = columns == _LEAGUE_COLUMNS
    labels = _LABELS | (_LEAGUE_LABELS if league else {"duraks": Club.load().rules.loser})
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
        "rows": shown,
        "page": page,
        "headings": headings,
        "by_points": "points" in columns,
        "rebuilding": not league and rebuild_pending(),
    }
