from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from club.members import accounts, sessions
from club.members.first_admin import opens_first_admin
from club.members.forms import FirstAdminForm
from club.members.logged import Logged
from club.members.models import Player
from club.members.passwords import new_password
from club.site.action_log import log_action
from game.runtime.locking import exclusive
from game.runtime.refused import Refused
from game.runtime.refusing import showing_refusal
from game.runtime.routes import hashes_passwords


@hashes_passwords
@never_cache
def first_admin(request: HttpRequest, token: str) -> HttpResponse:
    if not opens_first_admin(token):
        return render(request, "members/first_admin.html", {"next": "/organiser/"}, status=404)
    form = FirstAdminForm(request.POST or None, initial={"username": request.user.get_username()})
    if form.is_valid():
        with showing_refusal(form):
            admin = _appointed(request, token, **form.cleaned_data)
            messages.success(request, _("You are the club's admin now."))
            return sessions.sign_in(request, admin, "/organiser/")
    context = {"form": form, "token": token, "next": ""}
    return render(request, "members/first_admin.html", context, status=form.status)


def _appointed(
    request: HttpRequest, token: str, username: str, password: str, current_password: str
) -> Player:
    holder = Player.objects.named(username)
    if holder and not _may_use(request, holder, current_password or password):
        raise Refused(
            "name_taken",
            _("That name is taken. If it is yours, give its current password.")
            if holder.has_usable_password()
            else _(
                "That name is taken. If it is yours, add a password in your account on your "
                "phone, and give it here."
            ),
        )
    strong = new_password(password, username, strong=True)
    with exclusive():
        if not opens_first_admin(token):
            raise Refused("has_admin", _("The club already has an admin."))
        player = holder or accounts.create(username, None)
        accounts.store_password(player, strong)
        accounts.set_role(player, Player.Role.ADMIN)
        log_action(player, Logged.FIRST_ADMIN, player)
    return player


def _may_use(request: HttpRequest, holder: Player, password: str) -> bool:
    if holder == request.user or holder.unclaimed:
        return True
    return holder.is_active and sessions.password_is_right(request, holder, password)
