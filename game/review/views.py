import threading

from asgiref.sync import sync_to_async
from django.http import HttpRequest, JsonResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game.bots.pool import thinkers
from game.engine import View, view_of
from game.matches.progress import progress_of
from game.models import Match
from game.review.models import Review
from game.review.reviewer import QueueFull, ask_for

# A hint's search holds one of the server's few threads for pages, so only one runs at a time.
_searching = threading.Lock()


@require_POST
def ask_for_review(request: HttpRequest, match_id: int) -> JsonResponse:
    try:
        return JsonResponse(_described(ask_for(_reviewable(match_id))))
    except QueueFull:
        message = _("Many reviews are waiting. Try again in a minute.")
        return JsonResponse(_described(None) | {"message": message}, status=429)


@require_safe
@never_cache
def review_json(request: HttpRequest, match_id: int) -> JsonResponse:
    return JsonResponse(_described(Review.objects.filter(match=_reviewable(match_id)).first()))


@require_POST
async def hint(request: HttpRequest, match_id: int) -> JsonResponse:
    found = await sync_to_async(_view_for_hint)(request, match_id)
    if isinstance(found, JsonResponse):
        return found
    view, version = found
    may_search = _searching.acquire(blocking=False)
    try:
        move = await thinkers.choose("strong", view, hurry=not may_search)
    finally:
        if may_search:
            _searching.release()
    return JsonResponse({"move": str(move), "version": version})


def _view_for_hint(request: HttpRequest, match_id: int) -> tuple[View, int] | JsonResponse:
    """The asker's View and the match's version, or the refusal."""
    match = get_object_or_404(Match, pk=match_id)
    if match.kind != Match.Kind.PRACTICE:
        return JsonResponse({"message": _("Only practice matches have hints.")}, status=403)
    player_id = request.user.pk
    seat = match.seats.filter(player_id=player_id).first() if player_id else None
    if seat is None:
        return JsonResponse({"message": _("Only the players can ask for a hint.")}, status=403)
    progress = progress_of(match)
    if progress.over:
        return JsonResponse({"message": _("The match is over.")}, status=409)
    if progress.state.turn != seat.number:
        return JsonResponse({"message": _("It is not your turn.")}, status=409)
    return view_of(progress.state, seat.number), progress.version


def _reviewable(match_id: int) -> Match:
    matches = Match.objects.exclude(status=Match.Status.LIVE).filter(deal__isnull=False)
    return get_object_or_404(matches, pk=match_id)


def _described(review: Review | None) -> dict[str, object]:
    if review is None:
        return {"status": "none", "progress": 0, "chances": [], "mistakes": []}
    done = review.status == Review.Status.DONE
    return {
        "status": review.status,
        "progress": round(review.positions_done / review.positions, 3),
        "chances": review.chances if done else [],
        "mistakes": review.mistakes if done else [],
    }
