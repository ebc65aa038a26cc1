"""A device's side of the desk."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from club.members import desk, devices, sessions, throttle
from club.members.models import Player
from club.site.navigation import leading_to, next_path
from game.runtime.locking import exclusive

_NEXT = "desk_next"


def ask(request: HttpRequest, player: Player) -> HttpResponse:
    """Ask for the player's account, and lead to the number. Raises Refused."""
    if player == request.user and not sessions.asks_for_password(request, player):
        return redirect(next_path(request) or "/")  # The form is from before they got in.
    is_first = not (request.user.is_authenticated or desk.own_request(request.session))
    desk.ask(request.session, player, devices.device_name(request), throttle.address_of(request))
    if is_first:
        request.session.cycle_key()  # This key will be the sign-in: see `sessions.let_in`.
    request.session[_NEXT] = next_path(request)
    return redirect("at_the_desk")


@never_cache
def wait(request: HttpRequest) -> HttpResponse:
    """Show the number until a steward answers. Its button withdraws the request."""
    target = request.session.get(_NEXT, "")
    if request.method == "POST":
        desk.withdraw(request.session)
        return redirect("at_the_desk")
    if not (player := desk.asked_for(request.session)):
        signed_in = request.user.is_authenticated
        return redirect((target or "/") if signed_in else leading_to(reverse("login"), target))
    context = {"player": player, "asked": desk.own_request(request.session), "next": target}
    return render(request, "members/at_the_desk.html", context)


@never_cache
def come_in(request: HttpRequest) -> HttpResponse:
    with exclusive():
        asked = desk.own_request(request.session)
        if asked and (obstacle := desk.recheck(asked)):
            messages.warning(request, obstacle)
        if not (asked and asked.approved_by):
            return redirect("at_the_desk")
        player = asked.player
        said = _("Welcome, %(name)s.") % {"name": player.username}
        if player.has_usable_password():
            said += " " + _("Forgot your password? You can now choose a new one in your account.")
        messages.success(request, said)
        return sessions.let_in(request, player, asked.approved_by, request.session[_NEXT])
