"""The page that stays open while matches come to it, and the one request that keeps it fresh."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import cache_control, never_cache

from game.models import Match, Seat
from game.pages.match import finished_page
from game.pages.outcome import outcome_of
from game.runtime.routes import same_for_everyone
from lobby.table_context import TableContext, table_context_of


@never_cache
def match_page(request: HttpRequest, match_id: int) -> HttpResponse:
    match = _match(match_id)
    if match.is_live:
        return render(request, "lobby/table_page.html", _context(request, match))
    if not match.was_entered and {"move", "review"}.isdisjoint(request.GET):
        context = _context(request, match)
        if _is_between_deals(request, context["where"], context["own_seat"]):
            return render(request, "lobby/table_page.html", context)
    return finished_page(request, match)


@never_cache
def regions(request: HttpRequest, match_id: int) -> HttpResponse:
    return render(request, "lobby/table_regions.html", _context(request, _match(match_id)))


@same_for_everyone
@cache_control(private=True, max_age=12 * 60 * 60)
def spare_table(request: HttpRequest, key: str) -> HttpResponse:
    """The page without a match or a member. `key` only keeps its versions apart in caches."""
    return render(request, "lobby/spare_table.html")


def after_match(request: HttpRequest, match_id: int) -> HttpResponse:
    """The region under the result on a finished match's own page."""
    return render(request, "lobby/after_match.html", outcome_of(_match(match_id), request.user.pk))


def _match(match_id: int) -> Match:
    return get_object_or_404(Match.objects.defer("deal"), pk=match_id)


def _context(request: HttpRequest, match: Match) -> dict[str, Any]:
    context = outcome_of(match, request.user.pk)
    where = table_context_of(match, request.user.pk, context["own_seat"])
    return context | {"where": where, "source": reverse("table_regions", args=[match.pk])}


def _is_between_deals(request: HttpRequest, where: TableContext, own_seat: Seat | None) -> bool:
    """Whether the viewer waits at this finished match for the next one, or wants its replay."""
    if "follow" in request.GET:  # Only this tells a spectator's page from a link in the history.
        return where.goes_on
    if own_seat is None or not where.keeps_viewer:
        return False
    return not Seat.objects.filter(player=own_seat.player_id, match__gt=own_seat.match_id).exists()
