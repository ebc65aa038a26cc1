from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from club.nights.models import Night
from club.wall.miniatures import miniatures_html
from club.wall.results import latest_results

PAGE_SIZE = 6
PAGE_SIZE_BESIDE_A_NIGHT = 4


@require_safe
def wall(request: HttpRequest) -> HttpResponse:
    context = {"miniatures": _miniatures(), "results": latest_results(), "theme": "dark"}
    return render(request, "wall/wall.html", context)


@require_safe
def miniatures(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_miniatures())


@require_safe
def results(request: HttpRequest) -> HttpResponse:
    return render(request, "wall/results.html", {"results": latest_results()})


@require_safe
def heading(request: HttpRequest) -> HttpResponse:
    return render(request, "wall/heading.html")


def _miniatures() -> str:
    return miniatures_html(PAGE_SIZE_BESIDE_A_NIGHT if Night.tonight() else PAGE_SIZE)
