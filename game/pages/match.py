from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from game.matches.progress import record_of
from game.models import Match
from game.pages.outcome import outcome_of
from game.pages.replay import move_rows


def finished_page(request: HttpRequest, match: Match) -> HttpResponse:
    context = outcome_of(match, request.user.pk)
    if not match.was_entered:
        context |= {"dealt": True, "moves": move_rows(match, context["seats"])}
    return render(request, "game/finished.html", context)


@never_cache
def outcome(request: HttpRequest, match_id: int) -> HttpResponse:
    match = get_object_or_404(Match.objects.defer("deal"), pk=match_id)
    return render(request, "game/outcome.html", outcome_of(match, request.user.pk))


def record_json(request: HttpRequest, match_id: int) -> JsonResponse:
    record = record_of(get_object_or_404(Match, pk=match_id))
    if record is None:
        raise Http404
    return JsonResponse(record.to_json(), json_dumps_params={"ensure_ascii": False})
