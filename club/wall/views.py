from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from club.members.access import steward_required
from club.nights.models import Night
from club.nights.overview import Overview
from club.wall import scenes
from club.wall.models import Pin
from club.wall.results import latest_results
from club.wall.stage import Stage
from game.runtime.routes import same_for_everyone


@require_safe
def wall(request: HttpRequest) -> HttpResponse:
    context = {"stage": Stage(), "results": latest_results(), "theme": "dark"}
    return render(request, "wall/wall.html", context)


@same_for_everyone
@require_safe
def stage(request: HttpRequest) -> HttpResponse:
    return render(request, "wall/stage.html", {"stage": Stage()})


@same_for_everyone
@require_safe
def results(request: HttpRequest) -> HttpResponse:
    return render(request, "wall/results.html", {"results": latest_results()})


@steward_required
def steer(request: HttpRequest) -> HttpResponse:
    night = Night.tonight()
    overview = Overview(night) if night else None
    choices = scenes.choices(overview)
    if request.method == "POST":
        if (key := request.POST.get("show", "")) and key not in choices:
            messages.error(request, gettext("The wall cannot show that now. Choose again."))
        else:
            Pin.put(key, night)
        return redirect("steer_wall")
    key = Pin.during(night)
    context = {
        # A scene comes round again, but a table that has gone does not.
        "pinned": key if key in choices or key in scenes.Scene.values else "",
        "shown": choices.get(key),
        "scenes": [(scene, scene in choices) for scene in scenes.Scene if scene != "table"],
        "tables": [choice for choice in choices.values() if choice.scene == "table"],
    }
    return render(request, "wall/steer.html", context)
