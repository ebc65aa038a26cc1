"""The guided hand over HTTP. The browser sends its moves so far, so the server keeps nothing."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.engine import IllegalMove, State, parse_move, view_of
from game.live import frames
from game.models import Move
from game.pages.lesson import LEARNER, LESSONS, OffScript, Step
from game.pages.rules import rules_asked_for
from game.wording import refusal_message


@require_safe
def learn_page(request: HttpRequest) -> HttpResponse:
    return render(request, "game/learn.html", {"rules": rules_asked_for(request)})


@require_safe
@never_cache
def lesson_json(request: HttpRequest) -> JsonResponse:
    """Give `states` to show in turn and the next `step`, or why the last `move` is `refused`."""
    lesson = LESSONS[rules_asked_for(request)]
    try:
        moves = [parse_move(text) for text in request.GET.getlist("move")]
        states = lesson.follow(moves)
    except IllegalMove as refusal:
        return JsonResponse({"refused": refusal_message(refusal.code, refusal.card, refusal.top)})
    except OffScript:
        message = gettext("The rules allow that, but for now follow the step above.")
        return JsonResponse({"refused": message})
    step = lesson.steps[len(moves)] if len(moves) < len(lesson.steps) else None
    described = step and {"title": step.title, "text": step.text, "count": len(lesson.steps)}
    return JsonResponse({"states": [_frame(state, step) for state in states], "step": described})


def _frame(state: State, step: Step | None) -> dict[str, Any]:
    view = view_of(state, LEARNER)
    players = [(gettext("Learner"), None), (gettext("Teacher"), "teacher")]
    frame = frames.still_state(view, [Move.By.PERSON] * len(view.history), players)
    legal = [move for move in frame["legal"] if step and move in step.moves]
    beaters = [card for card in view.beaters_if_declared if f"declare {card.suit}" in legal]
    return frame | {"legal": legal, "beaters_if_declared": beaters}
