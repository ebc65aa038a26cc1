from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from club.members.access import player_of, steward_required
from club.organiser import club_actions
from club.organiser.search import listed_matches, matches_matching
from club.organiser.views.paging import page_of
from club.site.navigation import next_path
from game.models import Match
from game.runtime.refusing import showing_refusal


@steward_required
def find(request: HttpRequest) -> HttpResponse:
    matches = listed_matches().none()
    with showing_refusal(request):
        matches = matches_matching(listed_matches(), request.GET.get("q", ""))
    if "live" in request.GET:
        matches = matches.filter(status=Match.Status.LIVE)
    return render(request, "organiser/matches.html", {"page": page_of(request, matches)})


@require_POST
@steward_required
def abort(request: HttpRequest, match_id: int) -> HttpResponse:
    with showing_refusal(request):
        club_actions.abort(player_of(request), get_object_or_404(Match, pk=match_id))
        messages.success(request, _("The match is aborted."))
    return redirect(next_path(request) or "organiser_matches")
