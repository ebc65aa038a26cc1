"""What a field for a member's name suggests: see runtime/names.js."""

from django.contrib.auth import get_user_model
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from game.runtime.presence import presence

MOST_SUGGESTED = 6


@require_safe
def suggestions(request: HttpRequest) -> JsonResponse:
    """Those online first, and before anything is typed only the others who are."""
    typed = request.GET.get("q", "").strip()
    fitting = get_user_model().objects.current().matching(typed).by_name()
    if typed:
        # Or a short name would be lost among the longer ones that contain it.
        groups = [fitting.alike(typed[:100]), fitting.filter(pk__in=presence.online), fitting]
    elif request.user.is_authenticated:
        groups = [fitting.filter(pk__in=presence.online - {request.user.pk})]
    else:
        groups = []  # A visitor is looking for their own name.
    names = dict.fromkeys(player.username for group in groups for player in group[:MOST_SUGGESTED])
    return JsonResponse({"names": list(names)[:MOST_SUGGESTED]})
