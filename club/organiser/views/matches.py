from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from club.members.access import player_of, steward_required
from club.organiser import club_actions
from club.organiser.forms import ResultForm
from club.organiser.search import listed_matches, matches_matching
from club.organiser.views.paging import page_of
from club.site.navigation import next_path
from club.site.outcome import reporting
from game.models import Match


@steward_required
def find(request: HttpRequest) -> HttpResponse:
    matches = listed_matches().none()
    with reporting(request):
        matches = matches_matching(listed_matches(), request.GET.get("q", ""))
    if "live" in request.GET:
        matches = matches.filter(status=Match.Status.LIVE)
    return render(request, "organiser/matches.html", {"page": page_of(request, matches)})


@require_POST
@steward_required
def change(request: HttpRequest, match_id: int, change: str) -> HttpResponse:
    action, success = {
        "abort": (club_actions.abort, _("The match is aborted.")),
        "void": (club_actions.void, _("The match is void.")),
        "undo-void": (club_actions.undo_void, _("The match counts again.")),
    }[change]
    with reporting(request, success):
        action(player_of(request), get_object_or_404(Match, pk=match_id))
    return redirect(next_path(request) or "organiser_matches")


@steward_required
def enter_result(request: HttpRequest) -> HttpResponse:
    form = ResultForm(request.POST or None)
    if form.is_valid():
        with form.showing_refusal():
            players, order = form.players_and_order()
            mark = form.cleaned_data["form_mark"]
            club_actions.enter_result(player_of(request), players, order, mark)
            messages.success(request, _("The result is saved."))
            return redirect("organiser_matches")
    return render(request, "organiser/result.html", {"form": form})
