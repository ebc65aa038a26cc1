"""The pages on which a single match is entered, corrected, voided or made to count again."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from club.members.access import steward_required
from club.results import matches
from club.results.match_forms import CorrectionForm, NewResultForm
from club.results.views.asking import asks_first, submit
from club.site.navigation import next_path
from game.models import Match
from game.runtime.refusing import showing_refusal


@steward_required
@asks_first
def enter(request: HttpRequest) -> HttpResponse:
    if request.method == "GET" and not request.GET:  # It may be a whole night that is on paper.
        return render(request, "results/from_paper.html")
    form = NewResultForm(request.POST or None, initial={"day": request.GET.get("day")})
    if form.is_valid():
        with showing_refusal(form):
            day = form.cleaned_data["day"]
            submit(request, matches.EnterMatch(form.finishing(), day))
            if day:  # Old results come by the sheet.
                return redirect(reverse("organiser_result", query={"day": day.isoformat()}))
            return redirect("organiser_matches")
    return render(request, "results/enter_match.html", {"form": form, "kind": "match"})


@steward_required
@asks_first
def correct(request: HttpRequest, match_id: int) -> HttpResponse:
    match = get_object_or_404(Match, pk=match_id)
    back = next_path(request) or reverse("organiser_matches")
    with showing_refusal(request):
        matches.require_correctable(match)
        return _correction_page(request, match, back)
    return redirect(back)


def _correction_page(request: HttpRequest, match: Match, back: str) -> HttpResponse:
    deal = matches.deal_of(match)
    form = CorrectionForm(request.POST or None, match, in_a_night=bool(deal))
    if form.is_valid():
        with showing_refusal(form):
            submit(request, form.change())
            return redirect(back)
    context = {"form": form, "match": match, "deal": deal, "back": back}
    return render(request, "results/correct.html", context)


@require_POST
@steward_required
@asks_first
def change_status(
    request: HttpRequest, match_id: int, change: type[matches.Void | matches.CountAgain]
) -> HttpResponse:
    with showing_refusal(request):
        submit(request, change(get_object_or_404(Match, pk=match_id).pk))
    return redirect(next_path(request) or "organiser_matches")
