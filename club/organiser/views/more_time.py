"""Giving a member a longer clock, and taking it back."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from club.members.access import player_of, steward_required
from club.members.models import Player
from club.organiser.logged import Logged
from club.site.action_log import log_action
from club.site.navigation import next_path
from club.site.posted import posted_number
from game.matches.timekeeping import refresh_player
from game.runtime import news
from game.runtime.locking import exclusive
from game.runtime.refusing import showing_refusal


@require_POST
@steward_required
def set_more_time(request: HttpRequest, player_id: int) -> HttpResponse:
    with showing_refusal(request), exclusive():
        player = get_object_or_404(Player, pk=player_id, erased=False)
        wanted = bool(posted_number(request, "more_time"))
        if Player.objects.filter(pk=player.pk, more_time=not wanted).update(more_time=wanted):
            # A turn that is already past the usual time must not end on the spot.
            refresh_player(player.pk, restart_clock=not wanted)
            news.changed("night")
            log_action(
                player_of(request), Logged.MORE_TIME if wanted else Logged.USUAL_TIME, player
            )
    return redirect(next_path(request) or "organiser_players")
