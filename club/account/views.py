from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from club.account.own_data import own_data
from club.members import accounts, sessions
from club.members.access import obstacle, player_of
from club.members.devices import devices_of
from club.members.forms import (
    ChangePasswordForm,
    EraseByNameForm,
    EraseForm,
    LanguageForm,
    NameForm,
    NewPasswordForm,
)
from club.members.names import plain_key
from club.members.passwords import new_password
from club.results import identity
from club.site.navigation import next_path
from game.runtime.refused import Refused
from game.runtime.refusing import showing_refusal
from game.runtime.routes import hashes_passwords


@login_required
def account(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    form = NameForm(request.POST or None, initial={"username": player.username})
    if form.is_valid():
        with showing_refusal(form, "username"):
            identity.rename_self(player, form.cleaned_data["username"])
            messages.success(request, _("Your name is changed. Use it to sign in."))
            return redirect("account")
    own_key = request.session.session_key
    context = {
        "form": form,
        "languages": LanguageForm(initial={"language": player.language}),
        "devices": sorted(devices_of(player), key=lambda each: each.session_key != own_key),
    }
    return render(request, "account/account.html", context)


@require_POST
@login_required
def sign_device_out(request: HttpRequest) -> HttpResponse:
    for device in devices_of(player_of(request)):
        if device.handle == request.POST.get("device"):
            device.sign_out()
    messages.success(request, _("That device is signed out."))
    return redirect("account")


@require_POST
@login_required
def note_sign_ins_seen(request: HttpRequest) -> HttpResponse:
    sessions.note_sign_ins_seen(request, player_of(request))
    return redirect("account")


@require_POST
@login_required
def choose_language(request: HttpRequest) -> HttpResponse:
    player, form, response = player_of(request), LanguageForm(request.POST), redirect("account")
    if form.is_valid():
        player.language = form.cleaned_data["language"]
        player.save(update_fields=["language"])
        sessions.apply_language(response, player.language)
        with translation.override(player.language or translation.get_language()):
            messages.success(request, _("Your language is saved."))
    return response


@hashes_passwords
@never_cache
@login_required
def change_password(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    asks = sessions.asks_for_password(request, player)
    form = (ChangePasswordForm if asks else NewPasswordForm)(
        request.POST or None, strong=player.is_staff
    )
    if form.is_valid():
        with showing_refusal(form):
            if asks:
                _require_password(request, form.cleaned_data["current_password"])
            text = form.cleaned_data["password"]
            accounts.store_password(
                player, new_password(text, player.username, strong=player.is_staff)
            )
            update_session_auth_hash(request, player)
            messages.success(
                request, _("Your password is saved. Your other devices are signed out.")
            )
            response = redirect(next_path(request) or "account")
            sessions.remember_device(response, player)
            return response
    context = {"form": form, "asks": asks, "next": next_path(request)}
    return render(request, "account/change_password.html", context, status=form.status)


@hashes_passwords
@login_required
def erase(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    asks = sessions.asks_for_password(request, player)
    form = (EraseForm if asks else EraseByNameForm)(request.POST or None)
    if form.is_valid():
        with showing_refusal(form):
            if asks:
                _require_password(request, form.cleaned_data["password"])
            elif plain_key(form.cleaned_data["username"]) != plain_key(player.username):
                raise Refused("wrong_name", _("That is not your name."))
            identity.erase_self(player)
            logout(request)
            messages.success(request, _("Your account is erased."))
            return redirect("/")
    context = {"form": form, "obstacle": obstacle(identity.require_may_erase_self, player)}
    return render(request, "account/erase.html", context, status=form.status)


@login_required
def download_own_data(request: HttpRequest) -> HttpResponse:
    return JsonResponse(
        own_data(player_of(request)),
        json_dumps_params={"ensure_ascii": False},
        headers={"Content-Disposition": 'attachment; filename="pepan-durak-my-data.json"'},
    )


def personal_bar(request: HttpRequest) -> HttpResponse:
    return render(request, "account/personal_bar.html")


def _require_password(request: HttpRequest, password: str) -> None:
    if not sessions.password_is_right(request, player_of(request), password):
        raise Refused("wrong_password", _("That is not your current password."))
