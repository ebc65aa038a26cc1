"""The archive of champions, and the admin's pages for seasons."""

from typing import Any

from django.contrib import messages
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from club.members.access import admin_required, player_of
from club.members.models import Player
from club.site.outcome import reporting
from club.standings import seasons
from club.standings.forms import ChangeSeasonForm, EarlierChampionForm, StartSeasonForm
from club.standings.models import EarlierChampion, Season
from club.standings.season_table import table_of


def archive(request: HttpRequest) -> HttpResponse:
    return render(request, "standings/seasons.html", _roll_of_honour())


@admin_required
def manage(request: HttpRequest) -> HttpResponse:
    form = StartSeasonForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with form.showing_refusal():
            name, first_day = form.cleaned_data["name"], form.cleaned_data["since"]
            seasons.start_season(name, player_of(request), first_day, form.nights_to_count())
            messages.success(request, _("The season has started."))
            return redirect("manage_seasons")
    context = _roll_of_honour() | {"form": form, "managing": True}
    return render(request, "standings/manage_seasons.html", context)


@admin_required
def change(request: HttpRequest, season_id: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=season_id)
    form = ChangeSeasonForm(season, request.POST if request.method == "POST" else None)
    if form.is_valid():
        with form.showing_refusal():
            seasons.change_season(
                season_id,
                player_of(request),
                name=form.cleaned_data["name"],
                first_day=form.cleaned_data["first_day"],
                last_day=form.cleaned_data.get("last_day"),
                best_nights=form.nights_to_count(),
            )
            messages.success(request, _("The season is saved."))
            return redirect("manage_seasons")
    context = {"season": season, "form": form, "empty": not table_of(season).rows}
    return render(request, "standings/change_season.html", context)


@admin_required
@require_POST
def act(request: HttpRequest, season_id: int, action: str) -> HttpResponse:
    do, success = {
        "end": (seasons.end_season, _("The season has ended.")),
        "reopen": (seasons.reopen_season, _("The season is running again.")),
        "remove": (seasons.remove_season, _("The season is removed.")),
    }[action]
    with reporting(request, success):
        do(season_id, player_of(request))
    return redirect("manage_seasons")


@admin_required
def earlier_champions(request: HttpRequest) -> HttpResponse:
    form = EarlierChampionForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        champion = seasons.add_earlier_champion(**form.cleaned_data, by=player_of(request))
        if champion.player:
            said = _("The title now shows on the profile of %(name)s.") % {"name": champion.player}
        else:
            said = _("No member is called %(name)s, so only the name is kept.") % {
                "name": champion.name
            }
        messages.success(request, said)
        return redirect("earlier_champions")
    context = {"form": form, "earlier": EarlierChampion.objects.select_related("player")}
    return render(request, "standings/earlier_champions.html", context)


@admin_required
@require_POST
def remove_champion(request: HttpRequest, champion_id: int) -> HttpResponse:
    seasons.remove_earlier_champion(champion_id, player_of(request))
    return redirect("earlier_champions")


def _roll_of_honour() -> dict[str, Any]:
    return {
        "seasons": list(
            Season.objects.prefetch_related(Prefetch("champions", Player.objects.by_name()))
        ),
        "earlier": EarlierChampion.objects.select_related("player"),
    }
