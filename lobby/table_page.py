"""The page that stays open while matches come to it, and the one request that keeps it fresh."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from game.models import Match
from game.pages.match import finished_page
from game.pages.outcome import outcome_of
from lobby.whereabouts import whereabouts_of


@never_cache
def match_page(request: HttpRequest, match_id: int) -> HttpResponse:
    match = _match(match_id)
    if not match.is_live:
        return finished_page(request, match)
    return render(request, "lobby/table_page.html", _context(request, match))


@never_cache
def regions(request: HttpRequest, match_id: int, table_id: int | None = None) -> HttpResponse:
    context = _context(request, _match(match_id), table_id)
    return render(request, "lobby/table_regions.html", context)


def after_match(request: HttpRequest, match_id: int) -> HttpResponse:
    """For a finished match's own page, which does not follow the table."""
    return render(request, "lobby/after_match.html", outcome_of(_match(match_id), request.user.pk))


def _match(match_id: int) -> Match:
    return get_object_or_404(Match.objects.defer("deal"), pk=match_id)


def _context(request: HttpRequest, match: Match, followed: int | None = None) -> dict[str, Any]:
    context = outcome_of(match, request.user.pk)
    where = whereabouts_of(match, request.user.pk, context["own_seat"], followed)
    table_id = followed or where.casual_table
    source = reverse("table_regions", args=[match.pk, table_id] if table_id else [match.pk])
    return context | {"where": where, "source": source}
