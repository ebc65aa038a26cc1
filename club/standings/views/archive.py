"""The lists of past nights and of champions."""

from itertools import groupby
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, Max, Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from club.members.models import Player
from club.nights.models import Night, Round
from club.standings.models import EarlierPlace, Placing, Season
from club.standings.seasons import why_unsettled

NIGHTS_A_PAGE = 20


def nights(request: HttpRequest) -> HttpResponse:
    past = Night.objects.filter(is_open=False).order_by("-opened_at", "-pk")
    page = Paginator(past, NIGHTS_A_PAGE).get_page(request.GET.get("page"))
    shown = list(page)
    placed = Placing.objects.filter(night__in=shown).values_list("night").annotate(Count("pk"))
    played = Round.objects.filter(night__in=shown, played=True, is_final=False).order_by()
    players, rounds = dict(placed), dict(played.values_list("night").annotate(Max("number")))
    rows = [(night, players.get(night.pk, 0), rounds.get(night.pk, 0)) for night in shown]
    return render(request, "standings/nights.html", {"page": page, "rows": rows})


def seasons(request: HttpRequest) -> HttpResponse:
    return render(request, "standings/seasons.html", roll_of_honour())


def earlier_season(request: HttpRequest, row_id: int) -> HttpResponse:
    season = get_object_or_404(EarlierPlace, pk=row_id)
    context = {"season": season, "rows": season.table()}
    return render(request, "standings/earlier_season.html", context)


def roll_of_honour() -> dict[str, Any]:
    """What standings/season_list.html needs."""
    every = Season.objects.prefetch_related(Prefetch("champions", Player.objects.by_name()))
    champions = EarlierPlace.objects.filter(rank=1).select_related("player")
    return {
        "seasons": [
            (each, None if each.champions.all() else why_unsettled(each)) for each in every
        ],
        "earlier": [list(rows) for _, rows in groupby(champions, str)],
    }
