"""Changes to an account, whoever asks for them."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from club.members.models import Claim, Player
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
    """Add a player. Without a password the name waits to be claimed."""
    with exclusive():
        player = Player(username=free_name(name), membership=membership)
        if password:
            player.password, player.weak_password = password
        else:
            player.set_unusable_password()
        player.save()
    return player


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
        drop_claims(player.claims.exclude(approved=True, password=player.password))


def set_role(player: Player, role: Player.Role) -> None:
    with exclusive():
        if role != Player.Role.ADMIN:
            require_another_admin(player)
        player.is_staff = role != Player.Role.MEMBER
        player.is_superuser = role == Player.Role.ADMIN
        # A steward may have seen the code, and must not gain the role through it.
        player.code_expires_at = None
        player.save(update_fields=["is_staff", "is_superuser", "code_expires_at"])


def opponents_of(player: Player) -> QuerySet[Player]:
    """Those with a seat in the player's live match, even if they have gone out."""
    live = Match.objects.filter(status=Match.Status.LIVE, seats__player=player)
    return Player.objects.filter(seats__match__in=live).exclude(pk=player.pk)


def require_another_admin(player: Player) -> None:
    if list(Player.objects.admins()[:2]) == [player]:
        raise Refused("last_admin", _("The club needs an admin. Make someone else an admin first."))


def drop_claims(claims: QuerySet[Claim]) -> None:
    if claims.delete()[0]:
        news.changed("claims")
