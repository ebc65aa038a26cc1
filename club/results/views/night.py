"""A night's own page, and what a steward can put right on it."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from club.members.access import steward_required
from club.nights.history import rounds_played, tables_of
from club.nights.models import Night
from club.nights.overview import Overview
from club.results.adjustments import RemoveAdjustment
from club.results.night_forms import AdjustmentForm, DescriptionForm, WrongPersonForm
from club.results.nights import may_discard
from club.results.views.asking import asks_first, submit
from club.site.navigation import next_path
from club.site.posted import posted_number
from game.runtime.refusing import showing_refusal

LEADERS = 20


def night_page(request: HttpRequest, night_id: int) -> HttpResponse:
    if not (night := Night.objects.select_related("season").filter(pk=night_id).first()):
        if "X-Live-Region" in request.headers:  # It was ended before anything was played.
            return redirect("nights")
        raise Http404
    overview = Overview(night, request.user.pk)
    # Every waiting phone fetches this page again after each deal, so a crowd gets it short.
    short = night.is_open and overview.is_crowded and not {"all", "round"} & request.GET.keys()
    rounds = [] if short else rounds_played(night)
    shown = next((each for each in rounds if str(each.number) == request.GET.get("round")), None)
    context = {
        "overview": overview,
        "rows": overview.leaders(LEADERS) if short else overview.standings.rows,
        "short": short,
        "rulings": night.adjustments.select_related("player"),
        "rounds": rounds,
        "shown_round": shown,
        "tables_of_round": shown and tables_of(shown),
    }
    if request.user.is_staff:
        context |= {
            "description": DescriptionForm(night),
            "wrong_person": overview.had_real_cards and WrongPersonForm(night),
            "adjustment": overview.round and AdjustmentForm(night),
            "may_discard": not night.is_open and may_discard(night),
        }
    return render(request, "results/night.html", context)


@require_POST
@steward_required
@asks_first
def mend(
    request: HttpRequest,
    night_id: int,
    form_class: type[DescriptionForm | WrongPersonForm | AdjustmentForm],
) -> HttpResponse:
    night = get_object_or_404(Night, pk=night_id)
    form = form_class(night, request.POST)
    if form.is_valid():
        with showing_refusal(request):
            submit(request, form.change())
    for field in form:
        for error in field.errors:
            messages.error(request, f"{field.label}: {error}")
    return redirect(next_path(request) or night)


@require_POST
@steward_required
@asks_first
def take_back_ruling(request: HttpRequest, night_id: int) -> HttpResponse:
    with showing_refusal(request):
        submit(request, RemoveAdjustment(night_id, posted_number(request, "ruling")))
    return redirect("night", night_id)
