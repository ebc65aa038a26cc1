"""The night's pages for members and visitors."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Count, OuterRef, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from club.members.access import player_of
from club.members.names import sort_key
from club.nights import attendance
from club.nights.forms import PastNightForm
from club.nights.history import rounds_of
from club.nights.models import Night, NightMatch, NightTable, Round
from club.nights.overview import Overview
from club.nights.results import would_score_differently
from club.site.navigation import next_path
from game.models import Match

NIGHTS_A_PAGE = 20
LEADERS = 20


def night_list(request: HttpRequest) -> HttpResponse:
    rounds = Round.objects.filter(night=OuterRef("pk"), played=True, is_final=False)
    players = (
        NightMatch.objects.filter(
            table__round__night=OuterRef("pk"), match__status=Match.Status.FINISHED
        )
        .order_by()
        .values("table__round__night")
        .annotate(total=Count("match__seats__player", distinct=True))
    )
    past = Night.objects.filter(is_open=False).annotate(
        round_count=Subquery(rounds.order_by("-number").values("number")[:1]),
        player_count=Subquery(players.values("total")),
    )
    page = Paginator(past.order_by("-opened_at"), NIGHTS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "nights/list.html", {"page": page})


def night_page(request: HttpRequest, night_id: int) -> HttpResponse:
    night = Night.objects.filter(pk=night_id).first()
    if night:
        overview = Overview(night, request.user.pk)
        # Every waiting phone fetches this page again after each deal, so a crowd gets it short.
        short = night.is_open and overview.is_crowded and "all" not in request.GET
        rows = overview.leaders(LEADERS) if short else overview.results.rows
        context = {
            "overview": overview,
            "rows": rows,
            "short": short,
            "history": [] if short else rounds_of(night).items(),
            "shown_round": request.GET.get("round"),
            "scored_differently": would_score_differently(night),
            "form": PastNightForm(night) if request.user.is_staff else None,
        }
        return render(request, "nights/night.html", context)
    if "X-Live-Region" in request.headers:  # It was ended before anything was played.
        return redirect("nights")
    raise Http404


def table_page(request: HttpRequest, table_id: int) -> HttpResponse:
    """Leads to the table's deal, waiting for it if need be. With real cards it is a scoresheet."""
    table = NightTable.objects.select_related("round__night").filter(pk=table_id).first()
    if not table:
        return redirect("nights")
    if table.done and not table.real_cards:
        return redirect(table.round.night)
    if deal := table.deals.filter(match__status=Match.Status.LIVE).first():
        return redirect("match", deal.match_id)
    overview = Overview(table.round.night, request.user.pk)
    [view] = overview.views_of([table])
    return render(request, "nights/table.html", {"overview": overview, "view": view})


def round_sheet(request: HttpRequest, night_id: int, number: int) -> HttpResponse:
    """To print: who sits where, and boxes for the places."""
    chosen = get_object_or_404(Round, night=night_id, number=number)
    views = Overview(chosen.night).tables_of(chosen)
    seating = [(sitter.name, view.table.number) for view in views for sitter in view.sitters]
    seating.sort(key=lambda row: sort_key(row[0]))
    context = {"round": chosen, "views": views, "seating": seating}
    return render(request, "nights/sheet.html", context)


def my_table(request: HttpRequest) -> HttpResponse:
    """Where a member waits for their first deal. The page then stays open until the podium."""
    if not (night := Night.tonight()):
        return redirect("nights")
    context = {"overview": Overview(night, request.user.pk)}
    if "X-Live-Region" in request.headers:
        return render(request, "nights/my_table_waiting.html", context)
    deals = NightMatch.objects.filter(settled=False, match__status=Match.Status.LIVE)
    if request.user.pk and (deal := deals.filter(match__seats__player=request.user.pk).first()):
        return redirect("match", deal.match_id)
    return render(request, "nights/my_table.html", context)


def panel(request: HttpRequest, name: str) -> HttpResponse:
    return render(request, f"nights/{name}_panel.html")


@require_POST
@login_required(redirect_field_name=None)
def check_in(request: HttpRequest) -> HttpResponse:
    if night := Night.current():
        attendance.check_in(night, player_of(request).pk)
    else:
        messages.error(request, gettext("No night is open."))
    return redirect(next_path(request) or ("my_night_table" if night else "/"))


@require_POST
@login_required(redirect_field_name=None)
def check_out(request: HttpRequest) -> HttpResponse:
    if night := Night.current():
        attendance.check_out(night, player_of(request).pk)
    return redirect(next_path(request) or "/")
