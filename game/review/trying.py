"""Trying a marked move again: the position as its player saw it, and how another move compares."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.bots.pool import thinkers
from game.engine import Action, IllegalMove, parse_move, play, view_of
from game.live import frames
from game.matches.progress import Progress, moves_after, opening_of
from game.models import Match, tell_apart
from game.review.analysis import Mistake, Verdict, compare
from game.review.models import Review
from game.review.searching import turn_to_search
from game.runtime.jobs import JobFailed
from game.wording import refusal_message

PATIENCE_SECONDS = 5

HEADLINES = {
    Verdict.BEST: _("That is the best move!"),
    Verdict.AS_GOOD: _("That is about as good as the best move."),
    Verdict.STILL_TO_MOVE: _("That does no harm, but it is still your turn."),
    Verdict.BETTER: _("Better than in the match, but there is a better move still."),
    Verdict.SAME_MOVE: _("That is the move from the match."),
    Verdict.NO_BETTER: _("That is no better than in the match."),
    Verdict.WORSE: _("That is worse than in the match."),
}


@require_safe
def try_page(request: HttpRequest, match_id: int, index: int) -> HttpResponse:
    match, mistake, before = _marked(match_id, index)
    seats = tell_apart(match.seats.select_related("player"))
    state = frames.still_state(
        view_of(before.state, mistake["seat"]),
        before.authors,
        [(seat.name, seat.bot or None) for seat in seats],
    )
    mover = seats[mistake["seat"]]
    context = {
        "match": match,
        "index": index,
        "mover": mover,
        "is_own": bool(mover.player_id) and mover.player_id == request.user.pk,
        "exercise": {"state": state, "mistake": mistake},
    }
    return render(request, "game/try_again.html", context)


@require_safe
@never_cache
def verdict_json(request: HttpRequest, match_id: int, index: int) -> JsonResponse:
    """How `move` compares, or why it is `refused`. 503 means that it should be asked again."""
    _match, mistake, before = _marked(match_id, index)
    try:
        move = parse_move(request.GET.get("move", ""))
        if move.action is Action.RESIGN:
            raise IllegalMove("bad_move")
        play(before.state, move)
    except IllegalMove as refusal:
        return JsonResponse({"refused": refusal_message(refusal.code, refusal.card, refusal.top)})
    view = view_of(before.state, mistake["seat"])
    with turn_to_search() as may_search:
        if not may_search:
            return JsonResponse({}, status=503)
        work = thinkers.in_background(compare, view, move, mistake)
        try:
            verdict, cost = work.result(PATIENCE_SECONDS)
        except (TimeoutError, JobFailed):
            work.cancel()
            return JsonResponse({}, status=503)
    found = verdict in (Verdict.BEST, Verdict.AS_GOOD)
    return JsonResponse({"headline": HEADLINES[verdict], "cost": cost, "found": found})


def _marked(match_id: int, index: int) -> tuple[Match, Mistake, Progress]:
    """The match, its marked move and the position before that. Raises Http404."""
    done = Review.objects.filter(status=Review.Status.DONE).select_related("match")
    review = get_object_or_404(done, pk=match_id)
    mistake = next((each for each in review.mistakes if each["index"] == index), None)
    if mistake is None:
        raise Http404
    before = opening_of(review.match).after(moves_after(match_id, 0)[:index])
    return review.match, mistake, before
