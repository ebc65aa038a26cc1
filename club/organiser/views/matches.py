from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from club.members.access import player_of, steward_required
from club.organiser import club_actions
from club.organiser.forms import CorrectionForm, NewResultForm
from club.organiser.search import listed_matches, matches_matching
from club.organiser.views.paging import page_of
from club.site.navigation import next_path
from club.site.outcome import reporting
from game.matches.entered import require_correctable
from game.models import Match
from game.runtime.refused import Refused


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
    form = NewResultForm(request.POST or None, initial={"day": request.GET.get("day")})
    if form.is_valid():
        with form.showing_refusal():
            day = form.cleaned_data["day"]
            match = club_actions.enter_result(player_of(request), form.order(), day)
            if day:
                saved = _("Match %(number)s is saved, and counts for %(day)s.")
                messages.success(request, saved % {"number": match.pk, "day": date_format(day)})
                # Old results come by the sheet.
                return redirect(reverse("organiser_result", query={"day": day.isoformat()}))
            messages.success(request, _("The result is saved."))
            return redirect("organiser_matches")
    return render(request, "organiser/result.html", {"form": form})


@steward_required
def correct(request: HttpRequest, match_id: int) -> HttpResponse:
    match = get_object_or_404(listed_matches(), pk=match_id)
    back = next_path(request) or reverse("organiser_matches")
    try:
        require_correctable(match)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(back)
    seats = sorted(match.seats.all(), key=lambda seat: seat.place or 0)
    form = CorrectionForm(request.POST or None, seats, club_actions.movable_day(match))
    if form.is_valid():
        with form.showing_refusal():
            day = form.cleaned_data.get("day")
            if club_actions.correct_result(player_of(request), match, form.order(), day):
                messages.success(request, _("The result is corrected."))
            else:
                messages.info(request, _("Nothing was changed."))
            return redirect(back)
    return render(request, "organiser/correct.html", {"form": form, "match": match, "back": back})
