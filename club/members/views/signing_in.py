from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from club.members import sessions
from club.members.forms import SignInForm
from club.members.models import Player
from club.site.navigation import next_path
from game.runtime.refused import Refused
from game.runtime.refusing import showing_refusal
from game.runtime.routes import hashes_passwords


@hashes_passwords
@never_cache
def sign_in(request: HttpRequest) -> HttpResponse:
    form = SignInForm(request.POST or None, initial={"username": request.GET.get("name")})
    if form.is_valid():
        with showing_refusal(form):
            return sessions.sign_in(request, _identified(request, **form.cleaned_data))
    context = {"form": form, "next": next_path(request)}
    return render(request, "members/sign_in.html", context, status=form.status)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    logout(request)
    return redirect("/")


def _identified(request: HttpRequest, username: str, password: str) -> Player:
    # Names are on every page, so saying that one is unknown gives nothing away.
    player = Player.objects.named(username)
    if player is None or player.erased:
        if alike := Player.objects.filter(erased=False).alike(username).first():
            raise Refused(
                "unknown_name",
                _("Nobody has that name. Did you mean %(name)s?") % {"name": alike.username},
            )
        raise Refused("unknown_name", _("Nobody has that name. Check the spelling, or join."))
    if player.unclaimed:
        raise Refused("unclaimed", _("That name is on the club's list. Join with it to claim it."))
    if not sessions.password_is_right(request, player, password):
        raise Refused("wrong_password", _("That password is wrong."))
    if not player.is_active:
        raise Refused("suspended", _("This account is suspended. Talk to the organiser."))
    return player
