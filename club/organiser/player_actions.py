"""What admins and stewards do to players, from the organiser's pages and Django's admin alike.

Each action checks `access`, makes its change and logs it in one transaction.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from club.members import access, accounts, codes
from club.members.models import Player
from club.organiser.logged import Logged
from club.results import identity
from club.site.action_log import log_action
from game.runtime.locking import exclusive
from game.runtime.refused import Refused


def add(actor: Player, name: str, membership: str = Player.Membership.MEMBER) -> Player:
    """Put a name on the list, where it waits to be claimed."""
    with _up_to_date(actor):
        access.require_steward(actor)
        player = accounts.create(name, None, membership)
        log_action(actor, Logged.PLAYER_ADDED, player)
    return player


def set_note(actor: Player, player: Player, note: str) -> None:
    with _up_to_date(actor, player):
        access.require_admin(actor)
        access.require_may_manage(actor, player)
        if Player.objects.filter(pk=player.pk).exclude(note=note).update(note=note):
            log_action(actor, Logged.NOTE_CHANGED, player)


def rename(actor: Player, player: Player, name: str) -> None:
    with _up_to_date(actor, player):
        access.require_may_manage(actor, player)
        old_name = player.username
        identity.rename(player, name)
        if player.username != old_name:
            log_action(
                actor, Logged.PLAYER_RENAMED, player, old_name=old_name, new_name=player.username
            )


def suspend(actor: Player, player: Player) -> None:
    with _up_to_date(actor, player):
        access.require_admin(actor)
        access.require_may_control(actor, player)
        if player.is_active:
            identity.withdraw(player)
            log_action(actor, Logged.PLAYER_SUSPENDED, player)


def restore(actor: Player, player: Player) -> None:
    with _up_to_date(actor, player):
        access.require_admin(actor)
        access.require_may_manage(actor, player)
        if not player.is_active:
            player.is_active = True
            player.save(update_fields=["is_active"])
            log_action(actor, Logged.PLAYER_RESTORED, player)


def issue_code(actor: Player, player: Player) -> None:
    """Help a steward or an admin who is locked out. Members ask at the desk."""
    with _up_to_date(actor, player):
        access.require_admin(actor)
        access.require_may_control(actor, player)
        if not player.is_staff:
            raise Refused("no_role", _("Members need no code. They ask at the desk."))
        codes.issue_code(player, by=actor)


def set_role(actor: Player, player: Player, role: Player.Role) -> None:
    """Give the role, or issue a code that brings it: see `role_needs_code`."""
    with _up_to_date(actor, player):
        access.require_admin(actor)
        access.require_may_manage(actor, player)
        if player.code_role:
            accounts.end_code(player)
        if role == player.role:
            return
        if player.unclaimed and role != Player.Role.MEMBER:
            raise Refused(
                "unclaimed", _("Nobody has claimed this name yet, so it cannot have a role.")
            )
        if role_needs_code(player):
            access.require_may_control(actor, player)
            codes.issue_code(player, by=actor, role=role)
            return
        if actor == player and role == Player.Role.MEMBER:
            access.require_may_step_down(actor)
        accounts.set_role(player, role)
        log_action(actor, Logged[f"MADE_{role.name}"], player)


def role_needs_code(player: Player) -> bool:
    """Whether someone else may hold one of this member's sign-ins, or have chosen their password.

    A role then goes only to the person who scans the admin's code, which signs all others out.
    """
    return not player.is_staff and (not player.has_usable_password() or bool(player.let_in_at))


def remove(actor: Player, player: Player) -> None:
    with _up_to_date(actor, player):
        access.require_admin(actor)
        access.require_may_control(actor, player)
        identity.erase(player)
        log_action(actor, Logged.PLAYER_REMOVED, player)


@contextmanager
def _up_to_date(*players: Player) -> Iterator[None]:
    """Under the club's lock, so that two admins cannot each act on what the other has changed."""
    with exclusive():
        for player in players:
            player.refresh_from_db()
        yield
