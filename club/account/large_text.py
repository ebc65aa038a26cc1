"""A member's own choice of large cards and text."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from club.members.access import player_of
from club.members.models import Player


@require_POST
@login_required
def choose(request: HttpRequest) -> HttpResponse:
    """For the account page's form, and for the table's menu, whose script asks for JSON."""
    wanted = request.POST.get("large_text") == "true"
    # Not `save`, which would make every page that names the player fetch itself again.
    Player.objects.filter(pk=player_of(request).pk).update(large_text=wanted)
    if request.accepts("text/html"):
        return redirect("account")
    return JsonResponse({"large_text": wanted})
