"""Changes to an account, whoever asks for them."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from club.members import erasures
from club.members.logged import Logged
from club.members.models import Claim, Player
from club.members.names import anonymous_name, checked_name
from club.members.passwords import NewPassword
from club.members.signals import name_leaving, player_withdrawn
from club.site.action_log import log_action
from club.site.models import LoggedAction
from game.matches.lifecycle import resign_player
from game.models import Match
from game.runtime import news
from game.runtime.locking import exclusive
from game.runtime.refused import Refused


def free_name(text: str, owner: Player | None = None) -> str:
    """The tidied name, if it is allowed and nobody but `owner` has it."""
    name = checked_name(text)
    if Player.objects.named(name) not in (None, owner):
        raise Refused("name_taken", _("That name is taken."))
    return name


def create(
    name: str, password: NewPassword | None, membership: str = Player.Membership.MEMBER
) -> Player:
    """Add a player. Without a password the name waits to be claimed."""
    with exclusive():
        player = Player(username=free_name(name), membership=membership)
        if password:
            player.password, player.weak_password = password
        else:
            player.set_unusable_password()
        player.save()
    return player


def rename(player: Player, name: str) -> None:
    with exclusive():
        # A request that was let in just before the erasure must not bring a name back.
        if Player.objects.filter(pk=player.pk, erased=True).exists():
            raise Refused("erased", _("That account has been erased."))
        name = free_name(name, player)
        name_leaving.send(Player, player=player)
        player.username = name
        player.save(update_fields=["username"])


def rename_self(player: Player, name: str) -> None:
    """Rename, and log it: the log is where `likeness` finds earlier names."""
    with exclusive():
        old_name = player.username
        rename(player, name)
        if (new_name := player.username) != old_name:
            log_action(
                player, Logged.OWN_NAME_CHANGED, player, old_name=old_name, new_name=new_name
            )


def store_password(player: Player, password: NewPassword) -> None:
    """Set the password. That ends the player's sign-ins, code and requests for the name."""
    with exclusive():
        # So that a code is used once, and a change never outlives a suspension that overtook it.
        unchanged = Player.objects.filter(
            pk=player.pk, password=player.password, is_active=player.is_active
        )
        if not unchanged.exists():
            raise Refused("account_changed", _("This account has just been changed. Try again."))
        player.password, player.weak_password = password
        player.code_expires_at = player.code_issued_by = None
        player.save(
            update_fields=["password", "weak_password", "code_expires_at", "code_issued_by"]
        )
        # The approved request stays until its phone has signed in with it.
        _drop_claims(player.claims.exclude(approved=True, password=player.password))


def set_role(player: Player, role: Player.Role) -> None:
    with exclusive():
        if role != Player.Role.ADMIN:
            _require_another_admin(player)
        player.is_staff = role != Player.Role.MEMBER
        player.is_superuser = role == Player.Role.ADMIN
        # A steward may have seen the code, and must not gain the role through it.
        player.code_expires_at = None
        player.save(update_fields=["is_staff", "is_superuser", "code_expires_at"])


def withdraw(player: Player) -> None:
    """Sign the player out, resign their seat and take them off whatever they signed up for."""
    with exclusive():
        _require_another_admin(player)
        player.is_active = False
        player.save(update_fields=["is_active"])
        resign_player(player.pk)
        _drop_claims(player.claims.all())
        player_withdrawn.send(Player, player=player)


def erase(player: Player, merged_into: Player | None = None) -> None:
    """Leave only an anonymous seat in other players' history."""
    with exclusive():
        withdraw(player)
        name_leaving.send(Player, player=player)
        player.username, player.erased = anonymous_name(player.pk), True
        player.is_staff = player.is_superuser = player.weak_password = player.without_phone = False
        player.last_login = player.code_expires_at = player.code_issued_by = None
        player.language, player.note, player.merged_into = "", "", merged_into
        player.set_unusable_password()
        player.save()
        for action in LoggedAction.objects.filter(player=player, values__has_key="old_name"):
            action.values |= {key: "…" for key in action.values if key.endswith("_name")}
            action.save()
        transaction.on_commit(erasures.remember_if_possible)


def erase_again(player: Player) -> None:
    """Erase someone whom a backup brought back, even if they were its only admin."""
    with exclusive():
        Player.objects.filter(pk=player.pk).update(is_superuser=False)
        erase(player)


def opponents_of(player: Player) -> QuerySet[Player]:
    """Those with a seat in the player's live match, even if they have gone out."""
    live = Match.objects.filter(status=Match.Status.LIVE, seats__player=player)
    return Player.objects.filter(seats__match__in=live).exclude(pk=player.pk)


def _require_another_admin(player: Player) -> None:
    if list(Player.objects.admins()[:2]) == [player]:
        raise Refused("last_admin", _("The club needs an admin. Make someone else an admin first."))


def _drop_claims(claims: QuerySet[Claim]) -> None:
    if claims.delete()[0]:
        news.changed("claims")
