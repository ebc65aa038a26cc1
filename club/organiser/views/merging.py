from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext

from club.members import access
from club.members.access import admin_required, player_of
from club.members.models import Player
from club.results.merging import Merge, takes_password
from club.results.views.asking import asks_first, submit
from game.models import Match
from game.runtime.refusing import showing_refusal


@admin_required
def choose(request: HttpRequest, player_id: int) -> HttpResponse:
    """Lead from the other account's name to the preview."""
    if other := Player.objects.meant(request.GET.get("other", "")):
        return redirect("organiser_merge", player_id, other.pk)
    messages.error(request, gettext("Nobody has that name. Choose one from the list."))
    return redirect("organiser_player", player_id)


@admin_required
@asks_first
def merge(request: HttpRequest, kept_id: int, removed_id: int) -> HttpResponse:
    kept, removed = (get_object_or_404(Player, pk=each) for each in (kept_id, removed_id))
    obstacle = access.obstacle(access.require_may_merge, player_of(request), kept, removed)
    if request.method == "POST" and not obstacle:
        with showing_refusal(request):
            submit(request, Merge(kept, removed))
            return redirect("organiser_player", kept.pk)
    context = {
        "kept": kept,
        "removed": removed,
        "kept_matches": _finished_matches(kept),
        "removed_matches": _finished_matches(removed),
        "takes_password": takes_password(kept, removed),
        "obstacle": obstacle,
    }
    return render(request, "organiser/merge.html", context)


def _finished_matches(player: Player) -> int:
    # Counted here: given the status, SQLite would start from every finished match in the club.
    return list(player.seats.values_list("match__status", flat=True)).count(Match.Status.FINISHED)
