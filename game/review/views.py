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
from game.review.reviewer import ask_for
from game.review.searching import turn_to_search
from game.runtime.refused import Refused

_HINT_STATUSES = {"not_practice": 403, "not_seated": 403, "match_over": 409, "not_your_turn": 409}


@require_POST
def ask_for_review(request: HttpRequest, match_id: int) -> JsonResponse:
    try:
        return JsonResponse(_described(ask_for(_reviewable(match_id))))
    except Refused as refusal:
        return JsonResponse(_described(None) | {"message": str(refusal)}, status=429)


@require_safe
@never_cache
def review_json(request: HttpRequest, match_id: int) -> JsonResponse:
    return JsonResponse(_described(Review.objects.filter(match=_reviewable(match_id)).first()))


@require_POST
async def hint(request: HttpRequest, match_id: int) -> JsonResponse:
    try:
        view, version = await sync_to_async(_view_for_hint)(request, match_id)
    except Refused as refusal:
        return JsonResponse({"message": str(refusal)}, status=_HINT_STATUSES[refusal.code])
    with turn_to_search() as may_search:
        move = await thinkers.choose("strong", view, hurry=not may_search)
    return JsonResponse({"move": str(move), "version": version})


def _view_for_hint(request: HttpRequest, match_id: int) -> tuple[View, int]:
    """The asker's View and the match's version. Raises Refused."""
    match = get_object_or_404(Match, pk=match_id)
    if match.kind != Match.Kind.PRACTICE:
        raise Refused("not_practice", _("Only practice matches have hints."))
    player_id = request.user.pk
    seat = match.seats.filter(player_id=player_id).first() if player_id else None
    if seat is None:
        raise Refused("not_seated", _("Only the players can ask for a hint."))
    progress = progress_of(match)
    if progress.over:
        raise Refused("match_over", _("The match is over."))
    if progress.state.turn != seat.number:
        raise Refused("not_your_turn", _("It is not your turn."))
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
