"""The archive of champions, and the admin's page for seasons."""

from datetime import date, datetime

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.http import require_POST

from club.members.access import admin_required, player_of
from club.site.outcome import reporting
from club.standings import seasons
from club.standings.models import Season
from club.standings.periods import DAY_BEGINS

_EARLIEST_YEAR = 2000


class SeasonForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name of the season"), max_length=40)
    since = forms.DateField(
        label=gettext_lazy("Count matches from"),
        help_text=gettext_lazy("Leave it empty to start now."),
        required=False,
        widget=forms.DateInput(attrs={"type": "date"}),
    )

    def clean_since(self) -> datetime | None:
        day: date | None = self.cleaned_data["since"]
        if day is None:
            return None
        if day > timezone.localdate() or day.year < _EARLIEST_YEAR:
            raise ValidationError(gettext("Choose today or a recent day."))
        begins = datetime.combine(day, DAY_BEGINS, timezone.get_current_timezone())
        return min(begins, timezone.now())


def archive(request: HttpRequest) -> HttpResponse:
    context = {"seasons": Season.objects.prefetch_related("champions")}
    return render(request, "standings/seasons.html", context)


@admin_required
def manage(request: HttpRequest) -> HttpResponse:
    form = SeasonForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with reporting(request, gettext("The season has started.")):
            seasons.start_season(
                form.cleaned_data["name"], player_of(request), form.cleaned_data["since"]
            )
        return redirect("manage_seasons")
    every = list(Season.objects.prefetch_related("champions"))
    context = {"form": form, "seasons": every, "newest": every[0] if every else None}
    return render(request, "standings/manage_seasons.html", context)


@admin_required
@require_POST
def end(request: HttpRequest, season_id: int) -> HttpResponse:
    with reporting(request, gettext("The season has ended.")):
        seasons.end_season(season_id, player_of(request))
    return redirect("manage_seasons")


@admin_required
@require_POST
def reopen(request: HttpRequest, season_id: int) -> HttpResponse:
    with reporting(request, gettext("The season is running again.")):
        seasons.reopen_season(season_id, player_of(request))
    return redirect("manage_seasons")
