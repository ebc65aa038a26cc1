from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from club.members import desk, sessions
from club.members.forms import SignInForm
from club.members.likeness import namesakes
from club.members.models import Player
from club.members.views import asking
from club.site.navigation import next_path
from game.runtime.refused import Refused
from game.runtime.refusing import showing_refusal
from game.runtime.routes import hashes_passwords

_MOST_SUGGESTED = 6


@hashes_passwords
@never_cache
def sign_in(request: HttpRequest) -> HttpResponse:
    """The page "I am a member": a name, and then its password or a request at the desk."""
    form = SignInForm(request.POST or None, initial={"username": request.GET.get("name")})
    suggested: list[Player] = []
    if form.is_valid():
        # Names are on every page, so saying that one is unknown gives nothing away.
        player, suggested = _look_up(form.cleaned_data["username"])
        with showing_refusal(form):
            if player and "ask" in request.POST:
                return asking.ask(request, player)
            if player:
                _require_password(request, player, form.cleaned_data["password"])
                return sessions.sign_in(request, player)
            if not suggested:
                raise Refused(
                    "unknown_name", _("Nobody has that name. Check the spelling, or join.")
                )
    context = {"form": form, "next": next_path(request), "suggested": suggested}
    return render(request, "members/sign_in.html", context, status=form.status)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    player = request.user
    desk.withdraw(request.session)
    logout(request)
    if isinstance(player, Player) and not player.has_usable_password():
        messages.info(
            request,
            _("You are signed out. To get back, choose “I am a member” and ask at the desk."),
        )
    return redirect("/")


def _look_up(name: str) -> tuple[Player | None, list[Player]]:
    """Whom the name means, or else whom it may mean."""
    players = Player.objects.filter(erased=False)
    if player := players.named(name):
        return player, []
    alike = [each.player for each in namesakes([name])[name]]
    if len(alike) == 1:
        return alike[0], []
    return None, list((alike or players.matching(name).by_name())[:_MOST_SUGGESTED])


def _require_password(request: HttpRequest, player: Player, password: str) -> None:
    if not player.is_active:
        raise Refused("suspended", _("This account is suspended. Talk to the organiser."))
    if not player.has_usable_password():
        said = _("%(name)s has no password. Ask at the desk.") % {"name": player.username}
        raise Refused("no_password", said)
    if not password:
        raise Refused("wrong_password", _("Type your password, or ask at the desk."))
    if not sessions.password_is_right(request, player, password):
        raise Refused("wrong_password", _("That password is wrong."))
