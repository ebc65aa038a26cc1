"""A match that is over, move by move. Everything here shows every hand."""

from itertools import accumulate
from typing import Any

from django.http import HttpRequest, JsonResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import pgettext_lazy
from django.views.decorators.cache import never_cache

from game.engine import Action, State, play, view_of
from game.live import frames
from game.matches.progress import opening_of, progress_of
from game.models import Match, Move, Seat
from game.wording import card_name

_VERBS = {
    Action.LEAD: pgettext_lazy("move", "leads"),
    Action.BEAT: pgettext_lazy("move", "beats with"),
    Action.TAKE: pgettext_lazy("move", "takes"),
    Action.REVEAL: pgettext_lazy("move", "reveals"),
    Action.DECLARE: pgettext_lazy("move", "declares"),
    Action.RESIGN: pgettext_lazy("move", "resigns"),
}


@never_cache
def replay_json(request: HttpRequest, match_id: int) -> JsonResponse:
    """The position before the first move and after each one, since the browser holds no rules."""
    over = Match.objects.exclude(status=Match.Status.LIVE).filter(deal__isnull=False)
    match = get_object_or_404(over, pk=match_id)
    progress = progress_of(match)
    events = progress.state.history
    states = accumulate((event.move for event in events), play, initial=opening_of(match).state)
    seats = match.seats.select_related("player")
    return JsonResponse(
        {
            "players": [{"name": seat.name, "bot": seat.bot or None} for seat in seats],
            "history": frames.history_entries(events, progress.authors),
            "positions": [_position(state) for state in states],
        },
        json_dumps_params={"separators": (",", ":")},
    )


def move_rows(match: Match, seats: list[Seat]) -> list[dict[str, Any]]:
    """The rows of game/moves.html."""
    progress = progress_of(match)
    return [
        {
            "name": seats[event.seat].name,
            "by_computer": bool(seats[event.seat].bot),
            "verb": _VERBS[event.move.action],
            "cards": [(card, card_name(card)) for card in event.shown or event.move.cards],
            "suit": event.move.suit,
            "clears_pile": bool(event.cleared),
            "is_beat": event.move.action is Action.BEAT,
            "by_stand_in": by == Move.By.STAND_IN,
        }
        for event, by in zip(progress.state.history, progress.authors, strict=True)
    ]


def _position(state: State) -> dict[str, Any]:
    secrets = {"hands": state.hands, "face_down": state.face_down}
    return frames.table_keys(view_of(state, None)) | secrets
