"""Live regions that other apps' pages include."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from game.runtime.routes import same_for_everyone


@same_for_everyone
def wall_leaders(request: HttpRequest) -> HttpResponse:
    return render(request, "standings/wall_leaders.html")
