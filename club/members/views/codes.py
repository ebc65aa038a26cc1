from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from club.members import codes, sessions, throttle
from club.members.forms import CodeForm, NewPasswordForm, SlipForm
from club.members.models import Player
from club.members.passwords import new_password
from club.site.navigation import leading_to, next_path
from game.runtime.refusing import showing_refusal
from game.runtime.routes import hashes_passwords


@never_cache
def enter_code(request: HttpRequest) -> HttpResponse:
    form = CodeForm(request.POST or None)
    if form.is_valid():
        with showing_refusal(form, "code"):
            holder = codes.holder_of(form.cleaned_data["code"], throttle.address_of(request))
            return redirect(leading_to(codes.code_path(holder), next_path(request)))
    context = {"form": form, "next": next_path(request)}
    return render(request, "members/enter_code.html", context, status=form.status)


@hashes_passwords
@never_cache
def use_code(request: HttpRequest, code: str) -> HttpResponse:
    with showing_refusal(request):
        return _use(request, codes.holder_of(code, throttle.address_of(request)))
    return redirect(leading_to(reverse("enter_code"), next_path(request)))


def _use(request: HttpRequest, player: Player) -> HttpResponse:
    # A slip needs a tap too, or whatever previews the link would spend it.
    data = request.POST if request.method == "POST" else None
    strong = player.is_staff or bool(player.code_role)
    is_slip = player.unclaimed and not strong
    form = SlipForm(data) if is_slip else NewPasswordForm(data, strong=strong)
    if form.is_valid():
        with showing_refusal(form, "password"):
            text = form.cleaned_data["password"]
            password = new_password(text, player.username, strong=strong) if text else None
            codes.use_code(player, password)
            welcome = _("Welcome, %(name)s.") % {"name": player.username}
            said = _("Your password is set, and you are signed in.") if password else welcome
            messages.success(request, said)
            return sessions.sign_in(request, player)
    context = {"form": form, "player": player, "is_slip": is_slip, "next": next_path(request)}
    return render(request, "members/use_code.html", context)
