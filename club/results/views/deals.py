"""The pages and forms on which a night's deals are entered, undone, replaced and disputed."""

import re

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from club.members.access import player_of, steward_required
from club.nights.history import deals_at
from club.nights.models import NightTable
from club.nights.table_views import views_of
from club.results import deals
from club.results.views.asking import asks_first, submit
from club.site.navigation import next_path
from club.site.posted import posted_number
from game.runtime.refusing import showing_refusal


@login_required
def deal_page(request: HttpRequest, table_id: int, number: int) -> HttpResponse:
    """Other places for an earlier deal, or the places of one that was never entered."""
    table = get_object_or_404(NightTable.objects.select_related("round__night"), pk=table_id)
    player, back = player_of(request), next_path(request) or table.round.night.get_absolute_url()
    deal = next((deal for deal in deals_at([table])[table.pk] if deal.number == number), None)
    replacing = deal and deals.is_replaceable(deal.match)
    [view] = views_of(table.round.night, [table])
    is_next = table.real_cards and number == view.deals_played + 1 == view.deal_number
    with showing_refusal(request):
        deals.require_may_enter(table, player)
        if deal and replacing:
            deals.require_may_replace(deal.match, player)
        if deal or is_next:
            context = {"view": view, "deal": deal, "number": number, "replacing": replacing}
            return render(request, "results/deal.html", context | {"back": back})
    return redirect(back)


@require_POST
@login_required(redirect_field_name=None)
@asks_first
def enter(request: HttpRequest, table_id: int) -> HttpResponse:
    with showing_refusal(request):
        number = posted_number(request, "deal")
        submit(
            request, deals.EnterDeal(table_id, number, _finishing(request), "last" in request.POST)
        )
    return _back(request, table_id)


@require_POST
@login_required(redirect_field_name=None)
@asks_first
def undo(request: HttpRequest, table_id: int) -> HttpResponse:
    with showing_refusal(request):
        submit(request, deals.UndoDeal(table_id, posted_number(request, "match")))
    return _back(request, table_id)


@require_POST
@steward_required
@asks_first
def replace(request: HttpRequest, match_id: int) -> HttpResponse:
    with showing_refusal(request):
        submit(request, deals.ReplaceDeal(match_id, _finishing(request)))
    return redirect(next_path(request) or "nights")


@require_POST
@steward_required
@asks_first
def decide(request: HttpRequest, disagreement_id: int) -> HttpResponse:
    with showing_refusal(request):
        accept = bool(posted_number(request, "accept"))
        submit(request, deals.DecideDispute(disagreement_id, accept))
    return redirect(next_path(request) or "run_night")


def _finishing(request: HttpRequest) -> dict[int, int]:
    fields = (re.fullmatch(r"place_([0-9]{1,9})", name) for name in request.POST)
    return {
        int(field[1]): posted_number(request, field[0])
        for field in fields
        if field and request.POST[field[0]]
    }


def _back(request: HttpRequest, table_id: int) -> HttpResponse:
    return redirect(next_path(request) or reverse("night_table", args=[table_id]))
