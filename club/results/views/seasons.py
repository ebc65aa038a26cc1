"""The admin's pages for seasons."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from club.members.access import admin_required
from club.results import seasons
from club.results.season_forms import ChangeSeasonForm, StartSeasonForm
from club.results.views.asking import asks_first, submit
from club.standings.models import Season
from club.standings.seasons import standings_of
from club.standings.views.archive import roll_of_honour
from game.runtime.refusing import showing_refusal


@admin_required
def manage(request: HttpRequest) -> HttpResponse:
    form = StartSeasonForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with showing_refusal(form):
            name, first_day = form.cleaned_data["name"], form.cleaned_data["since"]
            submit(request, seasons.StartSeason(name, first_day, form.nights_to_count()))
            return redirect("manage_seasons")
    context = roll_of_honour() | {"form": form, "managing": True, "newest": Season.objects.first()}
    return render(request, "standings/manage_seasons.html", context)


@admin_required
@asks_first
def change(request: HttpRequest, season_id: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=season_id)
    form = ChangeSeasonForm(season, request.POST if request.method == "POST" else None)
    if form.is_valid():
        with showing_refusal(form):
            values = form.cleaned_data
            days = values["first_day"], values.get("last_day")
            nights = form.nights_to_count()
            submit(request, seasons.ChangeSeason(season_id, values["name"], *days, nights))
            return redirect("manage_seasons")
    context = {"season": season, "form": form, "empty": not standings_of(season).rows}
    return render(request, "standings/change_season.html", context)


@admin_required
@require_POST
@asks_first
def act(request: HttpRequest, season_id: int, change: type[seasons.SeasonChange]) -> HttpResponse:
    with showing_refusal(request):
        submit(request, change(season_id))
    return redirect("manage_seasons")
