from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from club.members.access import is_steward, player_of, steward_required
from club.members.models import Player
from game.runtime.refusing import showing_refusal


@require_safe
def region(request: HttpRequest, name: str) -> HttpResponse:
    # No redirect, which would lead the whole page away and then back to this fragment.
    if not is_steward(request.user):
        return HttpResponse(status=204)
    return render(request, f"organiser/desk_{name}.html", {"said": messages.get_messages(request)})


@require_POST
@steward_required
def answer(
    request: HttpRequest, request_id: int, action: Callable[[Player, int], str]
) -> HttpResponse:
    with showing_refusal(request):
        messages.success(request, action(player_of(request), request_id))
    return redirect("organiser")
