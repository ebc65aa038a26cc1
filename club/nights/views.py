"""The night's pages for members and visitors."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from club.members.access import player_of
from club.members.names import sort_key
from club.nights import attendance
from club.nights.models import Night, Round
from club.nights.overview import Overview
from club.nights.situation import Situation
from club.site.navigation import next_path


def round_sheet(request: HttpRequest, night_id: int, number: int) -> HttpResponse:
    """To print: who sits where, and boxes for the places."""
    chosen = get_object_or_404(Round, night=night_id, number=number)
    views = Overview(chosen.night).tables_of(chosen)
    seating = [(sitter.name, view.table.number) for view in views for sitter, _ in view.boxes]
    seating.sort(key=lambda row: sort_key(row[0]))
    context = {"round": chosen, "views": views, "seating": seating}
    return render(request, "nights/sheet.html", context)


def panel(request: HttpRequest, name: str) -> HttpResponse:
    return render(request, f"nights/{name}_panel.html")


@require_POST
@login_required(redirect_field_name=None)
def check_in(request: HttpRequest) -> HttpResponse:
    night = Night.current()
    if not night or Situation(night).stands_still:  # That is an earlier evening's.
        messages.error(request, gettext("No night is open."))
        return redirect(next_path(request) or "/")
    attendance.check_in(night, player_of(request).pk)
    return redirect(next_path(request) or "my_night_table")


@require_POST
@login_required(redirect_field_name=None)
def check_out(request: HttpRequest) -> HttpResponse:
    if night := Night.current():
        attendance.check_out(night, player_of(request).pk)
    return redirect(next_path(request) or "/")
