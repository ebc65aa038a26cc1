"""What the lobby's buttons do. Each ends in a redirect, with a message if it was refused."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.forms import Form
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme, urlencode
from django.views.decorators.http import require_POST

from game.runtime.refused import Refused
from game.runtime.refusing import showing_refusal
from lobby import hosting, invitations, matchmaking, notices, seating
from lobby.forms import BotForm, ChallengeForm, ClearForm, KeepForm, PracticeForm, TableForm
from lobby.models import Chair
from lobby.practice import last_choice, start_practice, unfinished_practice

PageView = Callable[..., HttpResponse]

_KEPT_TAP, _TAP_KEPT_FOR = "sit_at", 60 * 60


def member_action(view: PageView) -> PageView:
    """Call the view with the player's id. A visitor is asked to join, and then led back."""
    return require_POST(_as_member(view))


def _as_member(view: PageView) -> PageView:
    @wraps(view)
    def guarded(request: HttpRequest, **route: int) -> HttpResponse:
        table_id, player_id = route.get("table_id"), request.user.pk
        page = reverse("table", args=[table_id]) if table_id else reverse("lobby")
        if player_id is None:
            return redirect_to_login(page, settings.JOIN_URL)
        with showing_refusal(request):
            return view(request, player_id, **route)
        seated_here = Chair.objects.filter(table_id=table_id or 0, player_id=player_id).exists()
        return redirect(page if seated_here else "lobby")

    return guarded


@member_action
def play_people(request: HttpRequest, player_id: int) -> HttpResponse:
    return redirect(matchmaking.find_table(player_id))


@member_action
def challenge(request: HttpRequest, player_id: int) -> HttpResponse:
    guest_id = _cleaned(ChallengeForm(request.POST))["player"]
    return redirect(invitations.challenge(player_id, guest_id))


def new_table(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _open_table(request)
    return render(request, "lobby/new_table.html", {"form": TableForm()})


@member_action
def _open_table(request: HttpRequest, player_id: int) -> HttpResponse:
    asked = _cleaned(TableForm(request.POST))
    rated = asked["kind"] == "rated"
    terms = {"rated": rated, "clock_seconds": asked["clock"], "game": asked["game"]}
    return redirect(seating.open_table(player_id, asked["seats"], **terms))


def sit(request: HttpRequest, table_id: int) -> HttpResponse:
    """Take a chair. A visitor's tap is kept in a cookie, and acts when joining leads back here."""
    is_tap = request.method == "POST"
    if not (is_tap or request.COOKIES.get(_KEPT_TAP) == str(table_id)):
        return redirect("table", table_id)
    if request.user.is_authenticated:
        response = _sit(request, table_id=table_id)
        if _KEPT_TAP in request.COOKIES:
            response.delete_cookie(_KEPT_TAP, samesite="Lax")
    else:
        response = redirect_to_login(request.path, settings.JOIN_URL)
        response.set_cookie(_KEPT_TAP, str(table_id), _TAP_KEPT_FOR, httponly=True, samesite="Lax")
    return response


@_as_member
def _sit(request: HttpRequest, player_id: int, table_id: int) -> HttpResponse:
    seating.sit(table_id, player_id)
    return redirect("table", table_id)


@member_action
def leave(request: HttpRequest, player_id: int, table_id: int) -> HttpResponse:
    seating.leave(table_id, player_id)
    return redirect("lobby")


@member_action
def keep_chair(request: HttpRequest, player_id: int, table_id: int) -> HttpResponse:
    hosting.keep_chair(table_id, player_id, _cleaned(KeepForm(request.POST))["name"])
    return redirect("table", table_id)


@member_action
def add_bot(request: HttpRequest, player_id: int, table_id: int) -> HttpResponse:
    hosting.add_bot(table_id, player_id, _cleaned(BotForm(request.POST))["level"])
    return redirect("table", table_id)


@member_action
def clear_chair(request: HttpRequest, player_id: int, table_id: int) -> HttpResponse:
    asked = _cleaned(ClearForm(request.POST))
    hosting.clear_chair(table_id, player_id, asked["chair"], asked["player"])
    return redirect("table", table_id)


@member_action
def start_early(request: HttpRequest, player_id: int, table_id: int) -> HttpResponse:
    hosting.start_early(table_id, player_id)
    return redirect("table", table_id)


@member_action
def dismiss_notices(request: HttpRequest, player_id: int) -> HttpResponse:
    """Clear the notices, and go back to the page that showed them."""
    notices.dismiss(player_id)
    page = request.headers.get("Referer", "")
    return HttpResponseRedirect(
        page if url_has_allowed_host_and_scheme(page, request.get_host()) else "/"
    )


def practice(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _deal_again(request)
    asked = PracticeForm(request.GET or last_choice(request.user.pk))
    context = {
        "form": PracticeForm(initial=asked.cleaned_data if asked.is_valid() else {}),
        "unfinished": request.user.pk and unfinished_practice(request.user.pk),
    }
    return render(request, "lobby/practice.html", context)


@member_action
def play_computer(request: HttpRequest, player_id: int) -> HttpResponse:
    """Start a practice match, unless one is unfinished: then the player chooses which to play."""
    asked = _cleaned(PracticeForm(request.POST))
    if unfinished_practice(player_id):
        return redirect(f"{reverse('practice')}?{urlencode(asked)}")
    return redirect(start_practice(player_id, **asked))


@member_action
def _deal_again(request: HttpRequest, player_id: int) -> HttpResponse:
    return redirect(start_practice(player_id, **_cleaned(PracticeForm(request.POST))))


def _cleaned(form: Form) -> dict[str, Any]:
    if not form.is_valid():
        raise Refused("bad_form", " ".join(str(e) for each in form.errors.values() for e in each))
    return form.cleaned_data
