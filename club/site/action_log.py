"""Who did what, and when."""

from django.contrib.auth.base_user import AbstractBaseUser

from club.site.models import LoggedAction


def log_action(
    actor: AbstractBaseUser | None,
    message: str,
    player: AbstractBaseUser | None = None,
    **values: str | int,
) -> None:
    """Mark `message` with `gettext_noop`: it is translated for whoever reads the log."""
    LoggedAction.objects.create(
        actor_id=actor.pk if actor else None,
        message=message,
        player_id=player.pk if player else None,
        values=values,
    )
