"""The lobby's pages and their live regions."""

from django.contrib.auth import get_user_model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from game.runtime.refused import Refused
from game.runtime.routes import same_for_everyone
from lobby.forms import LEVELS
from lobby.listing import listing_html
from lobby.seating import table_by_id
from lobby.waiting_table import WaitingTable


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/home.html", {"listing": listing_html()})


@same_for_everyone
@require_safe
def listing(request: HttpRequest) -> HttpResponse:
    return HttpResponse(listing_html())


@require_safe
def my_chair(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/my_chair.html")


@require_safe
def invitation(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/invitation.html")


@require_safe
def beside_profile(request: HttpRequest, player_id: int) -> HttpResponse:
    player = get_object_or_404(get_user_model(), pk=player_id)
    return render(request, "lobby/beside_profile.html", {"player": player})


@require_safe
def table(request: HttpRequest, table_id: int) -> HttpResponse:
    is_refresh = "X-Live-Region" in request.headers
    try:
        found = table_by_id(table_id)
    except Refused:
        return redirect("lobby") if is_refresh else render(request, "lobby/closed.html", status=404)
    if match := found.live_match:
        return redirect(match)
    waiting = WaitingTable.at(found, request.user.pk)
    context = {
        "table": found,
        "waiting": waiting,
        "levels": LEVELS,
    }
    return render(request, "lobby/table_room.html" if is_refresh else "lobby/table.html", context)
