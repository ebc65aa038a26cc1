from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from club.members.access import admin_required, player_of, steward_required
from club.members.models import Player
from club.nights.models import Night, Round
from club.organiser import club_actions
from club.organiser.forms import AnnouncementForm, SettingsForm
from club.organiser.views.paging import page_of
from club.site.models import Club, LoggedAction
from club.site.navigation import next_path
from club.standings.models import Season
from game.matches.timekeeping import clocks_paused
from game.models import Match
from game.runtime.refusing import showing_refusal


@steward_required
def home(request: HttpRequest) -> HttpResponse:
    form = AnnouncementForm(request.POST or None)
    if form.is_valid():
        club_actions.announce(player_of(request), form.cleaned_data["announcement"])
        return redirect("organiser")
    played = Match.objects.filter(status=Match.Status.FINISHED)
    context = {
        "form": form,
        "live_matches": Match.objects.filter(status=Match.Status.LIVE).count(),
        "timed": Round.objects.filter(ended_at=None, time_ends_at__isnull=False).exists(),
        "paused": clocks_paused(),
        "last_night": Night.objects.order_by("is_open", "opened_at", "pk").last(),
        "season": Season.objects.first(),
        "has_played": played.exclude(kind=Match.Kind.PRACTICE).exists(),
        "has_members": Player.objects.filter(is_staff=False).exists(),
    }
    return render(request, "organiser/home.html", context)


@require_POST
@steward_required
def pause_clocks(request: HttpRequest, paused: bool) -> HttpResponse:
    with showing_refusal(request):
        club_actions.pause_clocks(player_of(request), paused)
    return redirect(next_path(request) or "organiser")


@admin_required
def club_settings(request: HttpRequest) -> HttpResponse:
    form = SettingsForm(request.POST or None, initial=vars(Club.load()))
    if form.is_valid():
        club_actions.change_settings(player_of(request), form.cleaned_data)
        messages.success(request, _("The settings are saved."))
        return redirect("organiser")
    return render(request, "organiser/settings.html", {"form": form})


@admin_required
def log(request: HttpRequest) -> HttpResponse:
    actions = LoggedAction.objects.select_related("actor", "player").order_by("-pk")
    return render(request, "organiser/log.html", {"page": page_of(request, actions)})
