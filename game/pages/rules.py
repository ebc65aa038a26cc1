"""The rules page, and which game it and the guided hand teach."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.engine import GAMES, Rules, parse_rules
from game.signals import club_rules


@require_safe
def rules_page(request: HttpRequest) -> HttpResponse:
    rules = rules_asked_for(request)
    others = [other for other in GAMES.values() if other != rules]
    return render(request, f"game/rules/{rules.key}.html", {"rules": rules, "other_games": others})


def rules_asked_for(request: HttpRequest) -> Rules:
    """The game that `?game=` names, or else the club's. Raises Http404 for an unknown one."""
    named = request.GET.get("game")
    try:
        return parse_rules(named) if named else club_rules()
    except ValueError:
        raise Http404 from None
