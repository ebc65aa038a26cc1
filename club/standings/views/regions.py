"""Live regions that other apps' pages include."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from game.models import Match


def rating_changes(request: HttpRequest, match_id: int) -> HttpResponse:
    match = get_object_or_404(Match.objects.defer("deal"), pk=match_id)
    return render(request, "standings/rating_changes.html", {"match": match})


def wall_leaders(request: HttpRequest) -> HttpResponse:
    return render(request, "standings/wall_leaders.html")
