"""Changes to an account, whoever asks for them."""

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from club.members.models import DeskRequest, Player
from club.members.names import checked_name
from club.members.passwords import NewPassword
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
    """Add a player. Without a password the name is unclaimed, until someone signs in under it."""
    with exclusive():
        player = Player(username=free_name(name), membership=membership)
        if password:
            player.password, player.weak_password = password
        else:
            player.set_unusable_password()
        player.save()
    return player


def claim(player: Player) -> None:
    """Note that an unclaimed name is in use from now on. That ends its slip."""
    if player.unclaimed:
        player.last_login = timezone.now()
        player.save(update_fields=["last_login"])


def store_password(player: Player, password: NewPassword) -> None:
    """Set the password. That ends the player's sign-ins, code and requests at the desk."""
    with exclusive():
        require_unchanged(player)
        player.password, player.weak_password = password
        player.save(update_fields=["password", "weak_password"])
        end_code(player)
        drop_requests(player.desk_requests.all())


def require_unchanged(player: Player) -> None:
    """So that a code is used once, and nothing outlives a suspension or a role that overtook it."""
    fields = ("password", "is_active", "is_staff", "last_login", "code_expires_at")
    as_read = {field: getattr(player, field) for field in fields}
    if not Player.objects.filter(pk=player.pk, **as_read).exists():
        raise Refused("account_changed", _("This account has just been changed. Try again."))


def end_code(player: Player) -> None:
    player.code_expires_at, player.code_issued_by, player.code_role = None, None, ""
    player.save(update_fields=["code_expires_at", "code_issued_by", "code_role"])


def set_role(player: Player, role: Player.Role) -> None:
    with exclusive():
        if role != Player.Role.ADMIN:
            require_another_admin(player)
        player.is_staff = role != Player.Role.MEMBER
        player.is_superuser = role == Player.Role.ADMIN
        player.save(update_fields=["is_staff", "is_superuser"])
        # Whoever saw the code, or is waiting at the desk, must not gain the role.
        end_code(player)
        drop_requests(player.desk_requests.all())


def opponents_of(player: Player) -> QuerySet[Player]:
    """Those with a seat in the player's live match, even if they have gone out."""
    live = Match.objects.filter(status=Match.Status.LIVE, seats__player=player)
    return Player.objects.filter(seats__match__in=live).exclude(pk=player.pk)


def require_another_admin(player: Player) -> None:
    if list(Player.objects.admins()[:2]) == [player]:
        raise Refused("last_admin", _("The club needs an admin. Make someone else an admin first."))


def drop_requests(requests: QuerySet[DeskRequest]) -> None:
    if dropped := [f"desk-request:{pk}" for pk in requests.values_list("pk", flat=True)]:
        requests.delete()
        news.changed("desk", *dropped)
