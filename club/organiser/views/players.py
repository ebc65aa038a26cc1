from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from club.members import access, codes
from club.members.access import admin_required, player_of, steward_required
from club.members.models import Player
from club.organiser import player_actions
from club.organiser.forms import NoteForm, PlayerNameForm, RoleForm
from club.site.navigation import site_for_phones
from game.runtime.refused import Refused
from game.runtime.refusing import showing_refusal


@steward_required
def show(request: HttpRequest, player_id: int) -> HttpResponse:
    actor, player = player_of(request), get_object_or_404(Player, pk=player_id)
    form = PlayerNameForm(request.POST or None, initial={"username": player.username})
    if form.is_valid():
        with showing_refusal(form, "username"):
            player_actions.rename(actor, player, form.cleaned_data["username"])
            messages.success(request, _("The player is renamed."))
            return redirect("organiser_player", player.pk)
    context = {
        "player": player,
        "form": form,
        "roles": RoleForm(initial={"role": player.role}),
        "note": NoteForm(initial={"note": player.note}),
        "statuses": Player.Membership.choices,
        "role_needs_code": player_actions.role_needs_code(player),
        "may_manage": not access.obstacle(access.require_may_manage, actor, player),
        "obstacle": access.obstacle(access.require_may_control, actor, player),
    }
    return render(request, "organiser/player.html", context)


@never_cache
@admin_required
def code(request: HttpRequest, player_id: int) -> HttpResponse:
    actor, player = player_of(request), get_object_or_404(Player, pk=player_id)
    if request.method == "POST":
        with showing_refusal(request):
            player_actions.issue_code(actor, player)
            return redirect("organiser_code", player.pk)
        return redirect("organiser_player", player.pk)
    context: dict[str, object] = {"player": player}
    obstacle = access.obstacle(access.require_may_control, actor, player)
    # Only whoever made the code sees it, so the log always says who could have used it.
    if codes.has_code(player) and player.code_issued_by == actor and not obstacle:
        site = site_for_phones(request)
        context |= {
            "code": codes.code_for(player),
            "link": site + codes.code_path(player),
            "site": site,
        }
    return render(request, "organiser/code.html", context)


@require_POST
@admin_required
def set_note(request: HttpRequest, player_id: int) -> HttpResponse:
    player, form = get_object_or_404(Player, pk=player_id), NoteForm(request.POST)
    with showing_refusal(request):
        if not form.is_valid():
            raise Refused("bad_form", form.errors["note"][0])
        player_actions.set_note(player_of(request), player, form.cleaned_data["note"])
        messages.success(request, _("The note is saved."))
    return redirect("organiser_player", player.pk)


@require_POST
@admin_required
def set_role(request: HttpRequest, player_id: int) -> HttpResponse:
    actor, player = player_of(request), get_object_or_404(Player, pk=player_id)
    form = RoleForm(request.POST)
    with showing_refusal(request):
        if not form.is_valid():
            raise Refused("bad_form", _("Choose a role."))
        player_actions.set_role(actor, player, form.cleaned_data["role"])
        if player.code_role:
            return redirect("organiser_code", player.pk)
        messages.success(request, _("The role is saved."))
    if actor == player and not player.is_staff:
        return redirect("/")
    return redirect("organiser_player", player.pk)


@require_POST
@admin_required
def change_account(request: HttpRequest, player_id: int, change: str) -> HttpResponse:
    action, success = {
        "suspend": (player_actions.suspend, _("The player is suspended.")),
        "restore": (player_actions.restore, _("The player is restored.")),
        "remove": (player_actions.remove, _("The player is removed.")),
    }[change]
    with showing_refusal(request):
        action(player_of(request), get_object_or_404(Player, pk=player_id))
        messages.success(request, success)
    return redirect("organiser_player", player_id)
