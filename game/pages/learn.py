"""The guided hand over HTTP. The browser sends its moves so far, so the server keeps nothing."""

from typing import Any

from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.engine import IllegalMove, State, parse_move, view_of
from game.live import frames
from game.models import Move
from game.pages.lesson import LEARNER, STEPS, OffScript, Step, follow
from game.wording import refusal_message


@require_safe
@never_cache
def lesson_json(request: HttpRequest) -> JsonResponse:
    """`states` to show in turn and the next `step`, or why the last `move` is `refused`."""
    try:
        moves = [parse_move(text) for text in request.GET.getlist("move")]
        states = follow(moves)
    except IllegalMove as refusal:
        return JsonResponse({"refused": refusal_message(refusal.code, refusal.card, refusal.top)})
    except OffScript:
        message = gettext("The rules allow that, but for now follow the step above.")
        return JsonResponse({"refused": message})
    step = STEPS[len(moves)] if len(moves) < len(STEPS) else None
    described = step and {"title": step.title, "text": step.text, "count": len(STEPS)}
    return JsonResponse({"states": [_frame(state, step) for state in states], "step": described})


def _frame(state: State, step: Step | None) -> dict[str, Any]:
    view = view_of(state, LEARNER)
    players = [(gettext("Learner"), None), (gettext("Teacher"), "teacher")]
    frame = frames.still_state(view, [Move.By.PERSON] * len(view.history), players)
    return frame | {"legal": [move for move in frame["legal"] if step and move in step.moves]}
