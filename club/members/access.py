"""Who may use a view, and who may do what to whom.

A view's decorator keeps the page shut. The action behind it asks again with a `require_` check,
which raises Refused, because a role can be taken away while a request is on its way.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from club.members.accounts import opponents_of
from club.members.models import Player
from club.site.navigation import leading_to
from game.models import Match
from game.runtime.refused import Refused

PageView = Callable[..., HttpResponseBase]


def player_of(request: HttpRequest) -> Player:
    """The signed-in player of a view that requires one."""
    if not isinstance(request.user, Player):
        raise PermissionDenied
    return request.user


def steward_required(view: PageView) -> PageView:
    """Let only stewards and admins use the view."""
    return _requiring(Player.Role.STEWARD, view)


def admin_required(view: PageView) -> PageView:
    return _requiring(Player.Role.ADMIN, view)


def _requiring(role: Player.Role, view: PageView) -> PageView:
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        player = player_of(request)
        if not player.holds(role):
            raise PermissionDenied
        if not player.may_act_as(role):
            return _ask_for_strong_password(request)
        return view(request, *args, **kwargs)

    return login_required(guarded)


def _ask_for_strong_password(request: HttpRequest) -> HttpResponse:
    target = request.get_full_path() if request.method == "GET" else "/organiser/"
    return redirect(leading_to(reverse("change_password"), target))


def obstacle(check: Callable[..., None], *players: Player) -> str:
    """Why one of the checks below would refuse, or nothing. For a page to offer only what works."""
    try:
        check(*players)
    except Refused as refusal:
        return str(refusal)
    return ""


def require_steward(actor: Player) -> None:
    if not actor.may_steward:
        raise Refused("not_steward", _("Only a steward or an admin can do that."))


def require_admin(actor: Player) -> None:
    require_steward(actor)
    if not actor.may_act_as(Player.Role.ADMIN):
        raise Refused("not_admin", _("Only an admin can do that."))


def require_may_manage(actor: Player, player: Player) -> None:
    require_steward(actor)
    if player.erased:
        raise Refused("erased", _("That account has been erased."))
    if player.is_staff and not actor.is_superuser:
        raise Refused("not_admin", _("Only an admin can change a steward or an admin."))


def require_may_control(actor: Player, player: Player) -> None:
    """Refuse unless the actor may get into the account, or put the player out of a match."""
    require_may_manage(actor, player)
    if actor == player:
        raise Refused(
            "own_account", _("You cannot do that to yourself. Use your own account page.")
        )
    if player in opponents_of(actor):
        raise Refused(
            "opponent",
            _("%(name)s is your opponent in a live match. Wait for its end, or ask another admin.")
            % {"name": player.username},
        )


def require_not_suspended(player: Player) -> None:
    if not player.is_active:
        raise Refused(
            "suspended",
            _("%(name)s is suspended. Restore the account first.") % {"name": player.username},
        )


def require_opens_at_desk(player: Player) -> None:
    if not player.is_active:
        raise Refused("suspended", _("This account is suspended. Talk to the organiser."))
    if player.is_staff:
        raise Refused(
            "has_role",
            _(
                "Stewards and admins sign in with their password. If you have forgotten it, ask "
                "an admin for a code, or see the server's window."
            ),
        )


def require_may_let_in(actor: Player, player: Player) -> None:
    require_steward(actor)
    require_opens_at_desk(player)
    if player in opponents_of(actor):
        raise Refused(
            "opponent",
            _(
                "%(name)s is playing against %(steward)s. Another steward must approve, or the "
                "match must end first."
            )
            % {"name": player.username, "steward": actor.username},
        )


def require_may_step_down(actor: Player) -> None:
    """Without the role, the sheet's code would open an unclaimed opponent's account."""
    if any(opponent.unclaimed for opponent in opponents_of(actor)):
        raise _in_live_match(actor)


def require_may_merge(actor: Player, kept: Player, removed: Player) -> None:
    require_admin(actor)
    if kept == removed:
        raise Refused("same_account", _("Choose two different accounts."))
    played = Match.objects.filter(status__in=[Match.Status.FINISHED, Match.Status.LIVE])
    if met := played.filter(seats__player=kept).filter(seats__player=removed).first():
        raise Refused(
            "have_met",
            _("These two met in match %(number)s, so they cannot be one person.")
            % {"number": met.pk},
        )
    for player in (kept, removed):
        require_may_manage(actor, player)
        if player.seats.filter(match__status=Match.Status.LIVE).exists():
            raise _in_live_match(player)
        require_not_suspended(player)
    if removed.is_staff:
        raise Refused(
            "has_role",
            _("%(name)s helps to run the club. Keep that account, or take away its role first.")
            % {"name": removed.username},
        )


def _in_live_match(player: Player) -> Refused:
    return Refused(
        "in_match", _("%(name)s is in a live match. Wait for its end.") % {"name": player.username}
    )


def is_steward(user: object, **_route: object) -> bool:
    return isinstance(user, Player) and user.may_act_as(Player.Role.STEWARD)


def is_admin(user: object, **_route: object) -> bool:
    return isinstance(user, Player) and user.may_act_as(Player.Role.ADMIN)
