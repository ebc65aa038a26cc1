"""The list of matches that are over."""

from collections.abc import Iterable
from typing import Any

from django.contrib.auth import get_user_model
from django.core.paginator import Paginator
from django.db.models import F, Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from game.models import Match, Seat, tell_apart

MATCHES_A_PAGE = 25
MAX_SUGGESTIONS = 12
_MAX_ID_DIGITS = 18


def history_page(request: HttpRequest) -> HttpResponse:
    """List ended matches.

    `?player=` takes an id or a name, and `?name=` a name even if it is a number.
    """
    wanted = request.GET.get("player") or request.GET.get("name", "")
    wanted = wanted.replace("\0", "").strip()[:100]
    player, suggestions = _find_player(wanted, "player" in request.GET) if wanted else (None, [])
    ids = _ended_match_ids(player.pk if player else None)
    page = Paginator(ids.none() if wanted and not player else ids, MATCHES_A_PAGE).get_page(
        request.GET.get("page")
    )
    context = {
        "wanted": wanted,
        "player": player,
        "suggestions": suggestions,
        "page": page,
        "matches": with_seats(page),
    }
    return render(request, "game/history.html", context)


def _ended_match_ids(player_id: int | None) -> "QuerySet[Match, int]":
    """The ids of ended matches, newest first.

    Even the deepest page is found from an index alone.
    """
    abandoned_practice = Match.objects.filter(
        status=Match.Status.ABORTED, kind=Match.Kind.PRACTICE
    ).exclude(abort_reason=Match.AbortReason.ADMIN)
    matches = Match.objects.filter(ended_at__isnull=False).exclude(pk__in=abandoned_practice)
    if player_id is not None:
        matches = matches.filter(seats__player_id=player_id)
    return matches.order_by("-ended_at", "-pk").values_list("pk", flat=True)


def with_seats(match_ids: Iterable[int]) -> list[Match]:
    """The matches as game/history_list.html needs them, with their seats in order of place."""
    seats = Seat.objects.select_related("player").order_by(
        F("place").asc(nulls_last=True), "number"
    )
    matches: list[Any] = list(
        Match.objects.filter(pk__in=list(match_ids))
        .defer("deal")
        .select_related("aborted_by")
        .prefetch_related(Prefetch("seats", seats, to_attr="by_place"))
        .order_by("-ended_at", "-pk")
    )
    for match in matches:
        tell_apart(match.by_place)
    return matches


def _find_player(wanted: str, may_be_id: bool) -> tuple[Any, list[Any]]:
    """The player, or else those whose names contain the text."""
    players = get_user_model().objects
    is_id = may_be_id and wanted.isascii() and wanted.isdigit() and len(wanted) <= _MAX_ID_DIGITS
    if is_id and (player := players.filter(pk=wanted).first()):
        return player, []
    if player := players.meant(wanted):
        return player, []
    return None, list(players.matching(wanted).by_name()[:MAX_SUGGESTIONS])
