"""The pages and forms on which a night's deals are entered, undone, replaced and disputed."""

import re

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from club.members.access import player_of, steward_required
from club.nights import real_cards
from club.nights.forms import posted_number
from club.nights.history import deals_at
from club.nights.models import NightTable
from club.nights.overview import Overview
from club.nights.real_cards import Entered
from club.site.navigation import next_path
from club.site.outcome import reporting
from game.runtime.refused import Refused


@login_required
def deal_page(request: HttpRequest, table_id: int, number: int) -> HttpResponse:
    """Other places for an earlier deal, or the places of one that was never entered."""
    table = get_object_or_404(NightTable.objects.select_related("round__night"), pk=table_id)
    player, back = player_of(request), next_path(request) or table.round.night.get_absolute_url()
    deal = next((deal for deal in deals_at([table])[table.pk] if deal.number == number), None)
    replacing = deal and (deal.is_void or not deal.match.was_entered)
    try:
        real_cards.require_may_enter(table, player)
        if deal and replacing:
            real_cards.require_may_replace(deal.match, player)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(back)
    [view] = Overview(table.round.night).views_of([table])
    if not deal and not (table.real_cards and number == view.deals_played + 1 == view.deal_number):
        return redirect(back)
    context = {"view": view, "deal": deal, "number": number, "replacing": replacing, "back": back}
    return render(request, "nights/deal.html", context)


@require_POST
@login_required(redirect_field_name=None)
def enter(request: HttpRequest, table_id: int) -> HttpResponse:
    with reporting(request):
        number = posted_number(request, "deal")
        outcome = real_cards.enter(table_id, number, _order(request), player_of(request))
        if outcome == Entered.DISAGREES:
            text = gettext(
                "Deal %(number)s was already entered with other places. A steward will decide."
            )
            messages.warning(request, text % {"number": number})
        elif outcome == Entered.ALREADY_STORED:
            text = gettext("Deal %(number)s was already entered with the same places.")
            messages.success(request, text % {"number": number})
    return _back(request, table_id)


@require_POST
@login_required(redirect_field_name=None)
def undo(request: HttpRequest, table_id: int) -> HttpResponse:
    with reporting(request):
        real_cards.undo(table_id, posted_number(request, "match"), player_of(request))
    return _back(request, table_id)


@require_POST
@steward_required
def replace(request: HttpRequest, match_id: int) -> HttpResponse:
    with reporting(request, gettext("The deal is replaced.")):
        real_cards.replace(match_id, _order(request), player_of(request))
    return redirect(next_path(request) or "nights")


@require_POST
@steward_required
def decide(request: HttpRequest, disagreement_id: int) -> HttpResponse:
    with reporting(request):
        accept = bool(posted_number(request, "accept"))
        real_cards.decide(disagreement_id, accept, player_of(request))
    return redirect(next_path(request) or "run_night")


def _order(request: HttpRequest) -> dict[int, int]:
    fields = (re.fullmatch(r"place_([0-9]{1,9})", name) for name in request.POST)
    return {
        int(field[1]): posted_number(request, field[0])
        for field in fields
        if field and request.POST[field[0]]
    }


def _back(request: HttpRequest, table_id: int) -> HttpResponse:
    return redirect(next_path(request) or reverse("night_table", args=[table_id]))
