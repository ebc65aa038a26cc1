"""The grid in which a steward types a table's whole slip."""

from dataclasses import dataclass
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext

from club.members.access import steward_required
from club.nights.history import PlayedDeal, deals_at
from club.nights.models import LARGEST_TABLE, NightTable
from club.nights.overview import Overview
from club.nights.table_views import Sitter, TableView, views_of
from club.results.matches import places_in
from club.results.slips import EnterSlip, SlipDeal, mark_of
from club.results.views.asking import asks_first, submit
from game.runtime.refused import Refused
from game.runtime.refusing import showing_refusal

_PLACES = [str(place) for place in range(1, LARGEST_TABLE + 1)]


class Column(NamedTuple):
    number: int
    places: dict[int, int]
    is_fixed: bool  # It is void, or was played on phones.

    @property
    def mark(self) -> str:
        return mark_of(self.places)


@dataclass(frozen=True)
class Cell:
    column: Column
    field: str
    value: str
    expected: bool
    starts: bool


@steward_required
@asks_first
def slip_page(request: HttpRequest, table_id: int) -> HttpResponse:
    tables = NightTable.objects.select_related("round__night")
    table = get_object_or_404(tables, pk=table_id)
    if not table.real_cards and request.method != "POST":
        return redirect(table)
    night = table.round.night
    [view] = views_of(night, [table])
    if request.method == "POST":
        with showing_refusal(request):
            submit(
                request, EnterSlip(table.pk, _typed(request.POST, view), "is_all" in request.POST)
            )
            return redirect(_next_page(table))
    played = deals_at([table])[table.pk]
    count = table.deals_planned if table.done else len(view.slip)
    columns = [_column(number, played) for number in range(1, max(count, len(played)) + 1)]
    context = {
        "overview": Overview(night),
        "view": view,
        "columns": [(each, request.POST.get(f"seen_{each.number}", each.mark)) for each in columns],
        "rows": [(each, _cells(each, view, columns, request.POST)) for each in view.sitters],
        "is_all": "is_all" in request.POST if request.POST else table.round.time_is_up,
    }
    return render(request, "results/slip.html", context)


def _column(number: int, played: list[PlayedDeal]) -> Column:
    if number > len(played):
        return Column(number, {}, is_fixed=False)
    deal = played[number - 1]
    places = {} if deal.is_void else places_in(deal.match)
    return Column(number, places, deal.is_void or not deal.match.was_entered)


def _cells(sitter: Sitter, view: TableView, columns: list[Column], typed: QueryDict) -> list[Cell]:
    cells, player = [], sitter.player_id
    for column in columns:
        field, deal = f"deal_{column.number}_{player}", view.slip[column.number - 1 : column.number]
        value = str(typed.get(field, column.places.get(player, "")))
        expected = all(player in each.players for each in deal)
        cells.append(Cell(column, field, value, expected, any(d.starter == player for d in deal)))
    return cells


def _typed(fields: QueryDict, view: TableView) -> list[SlipDeal]:
    seated, deals = {str(each.player_id) for each in view.sitters}, []
    for number in range(1, LARGEST_TABLE + 1):
        prefix, finishing = f"deal_{number}_", {}
        for field in (each for each in fields if each.startswith(prefix)):
            player, value = field.removeprefix(prefix), str(fields[field]).strip(" -0")
            if value and player not in seated:
                said = gettext("Nothing was saved, because this table's players have changed.")
                raise Refused("not_seated", said)
            if value and value not in _PLACES:
                said = gettext("In deal %(number)s, “%(text)s” is not a place.")
                raise Refused("bad_place", said % {"number": number, "text": value[:10]})
            if value:
                finishing[int(player)] = int(value)
        deals.append(SlipDeal(finishing, str(fields.get(f"seen_{number}", ""))))
    return deals


def _next_page(table: NightTable) -> str:
    """The next table whose slip is awaited, or else the night."""
    night = table.round.night
    night.refresh_from_db()
    others = [each for each in Overview(night).awaited_slips if each != table]
    if later := [each for each in others if each.pk > table.pk] or others:
        return reverse("night_slip", args=[later[0].pk])
    return reverse("run_night") if night.is_open else night.get_absolute_url()
