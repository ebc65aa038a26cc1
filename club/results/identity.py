"""Renaming, suspending and erasing a player, which reach into the night and the archive."""

from datetime import timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from club.members import erasures
from club.members.accounts import drop_requests, free_name, require_another_admin
from club.members.logged import Logged
from club.members.models import Player
from club.members.names import anonymous_name
from club.nights import attendance
from club.site.action_log import log_action
from club.site.models import LoggedAction
from club.standings.models import EarlierPlace
from game.matches.lifecycle import resign_player
from game.review import exercises
from game.runtime import wall_time
from game.runtime.locking import exclusive
from game.runtime.refused import Refused

# Erasing cannot be undone, so one mistaken tap at the desk must not be enough for it.
NO_ERASING_AFTER_DESK = timedelta(days=1)


def rename(player: Player, name: str) -> None:
    with exclusive():
        # A request that was let in just before the erasure must not bring a name back.
        if Player.objects.filter(pk=player.pk, erased=True).exists():
            raise Refused("erased", _("That account has been erased."))
        name = free_name(name, player)
        _keep_earlier_places(player)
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


def withdraw(player: Player) -> None:
    """Sign the player out, resign their seat and take them off whatever they signed up for."""
    with exclusive():
        require_another_admin(player)
        player.is_active = False
        player.save(update_fields=["is_active"])
        resign_player(player.pk)
        drop_requests(player.desk_requests.all())
        attendance.withdraw(player.pk)


def erase(player: Player, merged_into: Player | None = None) -> None:
    """Leave only an anonymous seat in other players' history."""
    with exclusive():
        withdraw(player)
        _keep_earlier_places(player)
        player.username, player.erased = anonymous_name(player.pk), True
        player.is_staff = player.is_superuser = player.weak_password = player.without_phone = False
        player.last_login = player.let_in_at = None
        player.code_expires_at, player.code_issued_by, player.code_role = None, None, ""
        player.language, player.note, player.merged_into = "", "", merged_into
        player.more_time = player.large_text = False
        player.set_unusable_password()
        player.save()
        exercises.forget(player.pk)
        for action in LoggedAction.objects.filter(player=player, values__has_key="old_name"):
            action.values |= {key: "…" for key in action.values if key.endswith("_name")}
            action.save()
        transaction.on_commit(erasures.remember_if_possible)


def erase_self(player: Player) -> None:
    with exclusive():
        player.refresh_from_db()
        require_may_erase_self(player)
        erase(player)


def require_may_erase_self(player: Player) -> None:
    if player.let_in_at and wall_time.elapsed(player.let_in_at) < NO_ERASING_AFTER_DESK:
        raise Refused(
            "just_let_in",
            _(
                "A device was let in to this account at the desk less than a day ago. In case that "
                "was a mistake, only an admin can erase it until the day has passed."
            ),
        )


def erase_again(player: Player) -> None:
    """Erase someone whom a backup brought back, even if they were its only admin."""
    with exclusive():
        Player.objects.filter(pk=player.pk).update(is_superuser=False)
        erase(player)


def _keep_earlier_places(player: Player) -> None:
    """Tie them to the player, because some are theirs only by the name that is about to go."""
    EarlierPlace.of(player).update(player=player, name="")
