"""Trying a marked move again: the position as its player saw it, and how another move compares."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from game.bots.pool import thinkers
from game.engine import Action, IllegalMove, parse_move, play, view_of
from game.live import frames
from game.matches.progress import Progress, moves_after, opening_of
from game.models import Match, tell_apart
from game.review import exercises
from game.review.analysis import Mistake, Verdict, compare
from game.review.models import Exercise, Review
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
NOTES = {
    Exercise.Status.SOLVED: _("Solved. It counts on your profile."),
    Exercise.Status.SHOWN: _("You had seen the answer, so it does not count as solved."),
}


@require_safe
@never_cache
def try_page(request: HttpRequest, match_id: int, index: int) -> HttpResponse:
    match, mistake, before = _marked(match_id, index)
    seats = tell_apart(match.seats.select_related("player"))
    state = frames.still_state(
        view_of(before.state, mistake["seat"]),
        before.authors,
        [(seat.name, seat.bot or None) for seat in seats],
    )
    context = {
        "review_address": f"{match.get_absolute_url()}?move={index}&review",
        "mover": seats[mistake["seat"]],
        "exercise": exercises.own_exercise(request.user.pk, match_id, index),
        "from_queue": "queue" in request.GET,
        "position": {"state": state, "played": mistake["played"], "cost": mistake["cost"]},
    }
    return render(request, "game/try_again.html", context)


@require_http_methods(["GET", "POST"])
@never_cache
def verdict_json(request: HttpRequest, match_id: int, index: int) -> JsonResponse:
    """How `move` compares, or why it is `refused`. 503 means that it should be asked again.

    Only a POST is a try, which can solve the position.
    """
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
    described = {"headline": HEADLINES[verdict], "cost": cost, "found": found}
    if found and request.method == "POST":
        note = _settle(request, match_id, index, Exercise.Status.SOLVED)
        described |= {"better": mistake["better"], "note": note}
    return JsonResponse(described)


@require_POST
def answer(request: HttpRequest, match_id: int, index: int) -> JsonResponse:
    """The better move. Its own player can then no longer solve the position."""
    _match, mistake, _before = _marked(match_id, index)
    _settle(request, match_id, index, Exercise.Status.SHOWN)
    return JsonResponse({"better": mistake["better"]})


def _settle(request: HttpRequest, match_id: int, index: int, status: Exercise.Status) -> str:
    """Settle the position if it is the reader's own, and say how it stands."""
    if not (exercise := exercises.own_exercise(request.user.pk, match_id, index)):
        return ""
    exercises.settle(exercise, status)
    return str(NOTES[Exercise.Status(exercise.status)])


def _marked(match_id: int, index: int) -> tuple[Match, Mistake, Progress]:
    """The match, its marked move and the position before that. Raises Http404."""
    done = Review.objects.filter(status=Review.Status.DONE).select_related("match")
    review = get_object_or_404(done, pk=match_id)
    mistake = next((each for each in review.mistakes if each["index"] == index), None)
    if mistake is None:
        raise Http404
    before = opening_of(review.match).after(moves_after(match_id, 0)[:index])
    return review.match, mistake, before
