"""The admin's page that shows the old and the new rating side by side."""

import logging
import threading

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from club.members.access import admin_required, player_of
from club.site.outcome import reporting
from club.standings import leaderboard, switching
from club.standings.models import MethodChoice
from club.standings.ratings import rebuild_pending
from game.runtime import jobs

logger = logging.getLogger(__name__)
# A long history takes a while, and an admin who reloads must not use up the pages' threads.
_one_comparison = threading.Lock()


@admin_required
def choose(request: HttpRequest) -> HttpResponse:
    choice = get_object_or_404(MethodChoice)
    if request.method == "POST":
        return _switch(request)
    if rebuild_pending() or not _one_comparison.acquire(blocking=False):
        messages.warning(request, _("The ratings are being worked out. Try again in a moment."))
        return redirect("leaderboard")
    try:
        # With nobody active, as after a long break, there would be nothing to compare.
        in_use = leaderboard.active() or leaderboard.all_time()
        other = switching.as_if_switched(in_use)
    except jobs.JobFailed as failure:
        logger.warning("The ratings were not compared. %s", failure)
        messages.error(request, _("The other rating could not be worked out. Try again."))
        return redirect("leaderboard")
    finally:
        _one_comparison.release()
    old, new = (in_use, other) if choice.keeps_old else (other, in_use)
    context = {
        "keeps_old": choice.keeps_old,
        "uses_new": not choice.keeps_old,
        "old": old,
        "new": new,
    }
    return render(request, "standings/choose_rating.html", context)


def _switch(request: HttpRequest) -> HttpResponse:
    said = {
        "old": _("The club uses the old rating again."),
        "new": _("The club now uses the new rating."),
    }
    if (wanted := request.POST.get("rating", "")) not in said:
        raise BadRequest("rating must be old or new")
    with reporting(request, said[wanted]):
        switching.switch(player_of(request), to_old=wanted == "old")
    return redirect("leaderboard")
