"""Where players wait for a night's deals, or with real cards enter them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from club.nights.models import Night, NightMatch, NightTable
from club.nights.overview import Overview
from club.nights.table_views import views_of
from game.models import Match


def table_page(request: HttpRequest, table_id: int) -> HttpResponse:
    """Leads to the table's deal, waiting for it if need be. With real cards it is a scoresheet."""
    table = NightTable.objects.select_related("round__night").filter(pk=table_id).first()
    if not table:
        return redirect("nights")
    if table.done and not table.real_cards:
        return redirect(table.round.night)
    if table.real_cards and getattr(request.user, "may_steward", False):
        return redirect("night_slip", table.pk)
    if deal := table.deals.filter(match__status=Match.Status.LIVE).first():
        return redirect("match", deal.match_id)
    overview = Overview(table.round.night, request.user.pk)
    [view] = views_of(overview.night, [table])
    return render(request, "results/table.html", {"overview": overview, "view": view})


def my_table(request: HttpRequest) -> HttpResponse:
    """Where a member waits for their first deal. The page then stays open until the podium."""
    if not (night := Night.tonight()):
        return redirect("nights")
    context = {"overview": Overview(night, request.user.pk)}
    if "X-Live-Region" in request.headers:
        return render(request, "results/my_table_waiting.html", context)
    deals = NightMatch.objects.filter(settled=False, match__status=Match.Status.LIVE)
    if request.user.pk and (deal := deals.filter(match__seats__player=request.user.pk).first()):
        return redirect("match", deal.match_id)
    return render(request, "results/my_table.html", context)
