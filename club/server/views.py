"""The pages about the laptop: its address, the poster that holds it, its notices and health."""

from contextlib import suppress

from django.contrib import messages
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from segno.helpers import make_wifi_data

from club.members.access import admin_required, player_of, steward_required
from club.members.models import Player
from club.server.addresses import (
    join_url,
    offered_adapters,
    offered_name,
    pick_address,
    public_networks,
    why_unreachable,
)
from club.server.health import layer_name
from club.server.logged import Logged
from club.server.networks import Kind
from club.server.state import ServerState
from club.site.action_log import log_action
from club.site.models import Club
from club.site.navigation import next_path
from club.standings.models import RatingNotice
from game.runtime import news
from game.runtime.bus import bus


def healthz(request: HttpRequest) -> JsonResponse:
    """Say whether the server is well.

    Answers 503, like every page, when the database cannot be read.
    """
    layer = {"layer": layer_name(), "layer_works": bus.layer_works}
    return JsonResponse({"status": "ok", **layer, "database": connection.vendor})


def join_code(request: HttpRequest) -> HttpResponse:
    return render(request, "server/join_code.html")


def poster(request: HttpRequest) -> HttpResponse:
    club, wifi_code = Club.load(), ""
    may_steward = isinstance(request.user, Player) and request.user.may_steward
    # The code holds the password, so only stewards and admins get it.
    if club.wifi_name and (may_steward or not club.wifi_password):
        security = "WPA" if club.wifi_password else "nopass"
        wifi_code = make_wifi_data(club.wifi_name, club.wifi_password or None, security)
    return render(request, "server/poster.html", {"wifi_code": wifi_code})


@require_POST
@admin_required
def notices_read(request: HttpRequest) -> HttpResponse:
    with suppress(OSError):
        ServerState.update(notices=[])
    RatingNotice.objects.filter(admin=player_of(request)).delete()
    news.changed("club")
    return redirect("organiser")


@steward_required
def technical_details(request: HttpRequest) -> HttpResponse:
    return render(request, "server/technical_details.html")


@admin_required
def address(request: HttpRequest) -> HttpResponse:
    state = ServerState.load()
    adapters, name = offered_adapters(state), offered_name(state)
    offered = {name, *(adapter.address for adapter in adapters)}
    if request.method != "POST":
        context = {
            "adapters": adapters,
            "name": name,
            "problem": why_unreachable(state),
            "picked": state.picked,
            "picked_is_offered": state.picked in offered,
            "public_networks": public_networks(state),
            "virtual": Kind.VIRTUAL,
        }
        return render(request, "server/address.html", context)
    choice = request.POST.get("address", "")
    if choice not in {"", state.picked, *offered}:
        messages.error(request, _("The laptop no longer has that address. Choose another."))
    elif choice != state.picked:
        _pick(request, choice)
    return redirect("address")


def _pick(request: HttpRequest, choice: str) -> None:
    try:
        pick_address(choice)
    except OSError:
        messages.error(request, _("That could not be saved. Check that the disk has room."))
        return
    log_action(player_of(request), Logged.ADDRESS_SET, address=join_url())
    news.changed("address")
    messages.success(request, _("The join code has changed. Print the poster again."))


@require_POST
@admin_required
def allow_network(request: HttpRequest) -> HttpResponse:
    """Let in one of the laptop's public subnets, or stop doing so."""
    state, network = ServerState.load(), request.POST.get("network", "")
    allow, others = "allow" in request.POST, {*state.allowed_networks} - {network}
    if network not in public_networks(state):
        messages.error(request, _("The laptop is no longer on that network."))
    elif allow != (network in state.allowed_networks):
        try:
            ServerState.update(allowed_networks=sorted(others | {network} if allow else others))
        except OSError:
            messages.error(request, _("That could not be saved. Check that the disk has room."))
        else:
            what = Logged.NETWORK_ALLOWED if allow else Logged.NETWORK_KEPT_OUT
            log_action(player_of(request), what, network=network)
            news.changed("laptop")
    return redirect(next_path(request) or "address")
