"""The page on which a past night's totals, or an earlier season's table, are pasted and checked."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from club.members.access import admin_required, is_steward, steward_required
from club.nights.models import MAX_ROUNDS, Night
from club.results.totals import SaveEarlierSeason
from club.results.views.asking import asks_first, submit
from club.roster.pasted import text_of_file
from club.roster.reading.cells import MAX_BYTES, Unreadable
from club.roster.totals import Totals
from club.roster.totals_forms import EarlierSeasonForm, PastNightForm, TotalsForm
from club.standings.models import EarlierPlace
from club.standings.seasons import guest_ids
from game.runtime.refusing import showing_refusal
from game.runtime.routes import takes_uploads


@takes_uploads(settings.DATA_UPLOAD_MAX_MEMORY_SIZE, is_steward)
@steward_required
@asks_first
def past_night(request: HttpRequest, night_id: int | None = None) -> HttpResponse:
    night = get_object_or_404(Night, pk=night_id, from_totals=True) if night_id else None
    data, problem = _posted(request)
    if night and data and not data.get("rounds"):
        data["rounds"] = str(night.rounds_planned)
    context = {"kind": "night", "stored": night, "divisors": range(1, MAX_ROUNDS + 1)}
    return _check_or_save(request, PastNightForm(data, night), problem, context)


@takes_uploads(settings.DATA_UPLOAD_MAX_MEMORY_SIZE, is_steward)
@admin_required
@asks_first
def earlier_season(request: HttpRequest, row_id: int | None = None) -> HttpResponse:
    row = get_object_or_404(EarlierPlace, pk=row_id) if row_id else None
    data, problem = _posted(request)
    context = {"kind": "season", "stored": row}
    return _check_or_save(request, EarlierSeasonForm(data, row), problem, context)


@require_POST
@admin_required
@asks_first
def remove_earlier_season(request: HttpRequest, row_id: int) -> HttpResponse:
    row = get_object_or_404(EarlierPlace, pk=row_id)
    submit(request, SaveEarlierSeason(row.year, row.title, [], row.pk))
    return redirect("seasons")


def _posted(request: HttpRequest) -> tuple[dict[str, Any] | None, str]:
    """The form's fields with a chosen file's rows after the text, and what was wrong with it."""
    if request.method != "POST":
        return None, ""
    data: dict[str, Any] = request.POST.dict()
    if file := request.FILES.get("file"):
        try:
            rows = text_of_file(file.read(MAX_BYTES + 1))
        except Unreadable as problem:
            return data, str(problem)
        data["text"] = "\n".join(filter(None, [data.get("text", "").rstrip(), rows]))
    return data, ""


def _check_or_save(
    request: HttpRequest, form: TotalsForm, problem: str, context: dict[str, Any]
) -> HttpResponse:
    if form.is_valid() and problem:
        form.add_error(None, problem)
    elif form.is_valid():
        with showing_refusal(form):
            context["totals"] = totals = Totals(form.cleaned_data["text"], form.data, form.if_new)
            context["guests"] = set(guest_ids(form.cleaned_data.get("season")))
            context |= {"rows": totals.rows, "question": totals.question}
            was_seen = form.data.get("shown") == totals.mark + _season_mark(form)
            if "save" in form.data and was_seen and totals.rows and totals.list.is_answered:
                submit(request, change := form.change(totals))
                return redirect(form.address(change))
    if "rows" in context:
        context["shown"] = context["totals"].mark + _season_mark(form)
    return render(request, "roster/totals.html", context | {"form": form})


def _season_mark(form: TotalsForm) -> str:
    """The season as part of what was previewed, because it decides who scores."""
    return str(getattr(form.cleaned_data.get("season"), "pk", ""))
