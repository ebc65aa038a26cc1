"""Importing names with a preview, the claim sheet, and downloads."""

import ipaddress
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from club.members.access import admin_required, is_admin, player_of
from club.members.codes import code_for, code_path
from club.members.models import Player
from club.members.names import checked_name
from club.roster.exporting import export
from club.roster.importing import add_players
from club.roster.logged import Logged
from club.roster.preview import preview_context
from club.roster.reading.cells import (
    MAX_BYTES,
    MAX_MEGABYTES,
    MAX_NAMES,
    Unreadable,
)
from club.roster.reading.roster import too_many_names
from club.site.action_log import log_action, log_download
from club.site.navigation import site_for_phones
from game.runtime.refusing import showing_refusal
from game.runtime.routes import takes_uploads

SLIPS_A_PAGE = 1000  # Drawing their codes takes seconds.


def roster_context() -> dict[str, Any]:
    """What roster/panels.html needs."""
    return {
        "unclaimed": _unclaimed().count(),
        "max_bytes": MAX_BYTES,
        "max_megabytes": MAX_MEGABYTES,
        "max_names": MAX_NAMES,
    }


@takes_uploads(settings.DATA_UPLOAD_MAX_MEMORY_SIZE, is_admin)
@admin_required
def preview(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect(reverse("organiser_players", query={"import": 1}))
    try:
        return render(request, "roster/preview.html", preview_context(request))
    except Unreadable as problem:
        return render(request, "roster/refused.html", roster_context() | {"problem": str(problem)})


@takes_uploads(settings.DATA_UPLOAD_MAX_MEMORY_SIZE, is_admin)
@admin_required
@require_POST
def confirm(request: HttpRequest) -> HttpResponse:
    lines = request.POST.get("names", "").splitlines()
    with showing_refusal(request):
        if len(lines) > MAX_NAMES:
            raise too_many_names()
        added = add_players([checked_name(line) for line in lines], player_of(request))
        said = ngettext("Added %(count)d player.", "Added %(count)d players.", added)
        messages.success(request, said % {"count": added})
    return redirect("organiser_players")


@admin_required
@never_cache
def claim_sheet(request: HttpRequest) -> HttpResponse:
    page = Paginator(_unclaimed(), SLIPS_A_PAGE).get_page(request.GET.get("page"))
    address = site_for_phones(request)
    reach = _reach_of(address)
    slips = [
        {"name": player.username, "code": code_for(player), "link": address + code_path(player)}
        for player in page
    ]
    if slips:
        log_action(player_of(request), Logged.CLAIM_SHEET_OPENED)
    context = {
        "page": page,
        "slips": slips,
        "address": address,
        "reach": reach,
        # Slips are often printed at home, where the laptop has another address than at the club.
        "with_address": reach == "anywhere" or (reach == "network" and "qr" in request.GET),
    }
    return render(request, "roster/claim_sheet.html", context)


@admin_required
def download(request: HttpRequest) -> HttpResponse:
    what = request.GET.get("what", "")
    if what not in ("players", "matches", "leaderboard"):  # Standings have theirs on their pages.
        raise Http404
    content = export(what, ";" if request.GET.get("semicolons") else ",")
    log_download(player_of(request), Logged[f"{what.upper()}_DOWNLOADED"])
    disposition = content_disposition_header(True, f"{what}-{timezone.localdate()}.csv")
    headers = {"Content-Disposition": disposition}
    return HttpResponse(content, "text/csv; charset=utf-8", headers=headers)


def _reach_of(address: str) -> str:
    """Where the address works: "laptop", "network" (the present one) or "anywhere"."""
    host = urlsplit(address).hostname or ""
    try:
        return "laptop" if ipaddress.ip_address(host).is_loopback else "network"
    except ValueError:
        return "laptop" if host == "localhost" else "anywhere"


def _unclaimed() -> QuerySet[Player]:
    """The members who get a slip. The code of a steward or an admin would not work."""
    return Player.objects.unclaimed().filter(is_staff=False, membership="member").by_name()
