"""Who did what, and when."""

import logging

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import OperationalError, transaction

from club.site.models import LoggedAction

logger = logging.getLogger(__name__)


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


def log_download(actor: AbstractBaseUser, message: str) -> None:
    """A copy is wanted most when the disk is full, so it is given even if it cannot be logged."""
    try:
        with transaction.atomic():
            log_action(actor, message)
    except OperationalError as error:
        logger.warning("Not in the action log (%s). Player %s: %s", error, actor.pk, message)
