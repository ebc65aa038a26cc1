"""Who did what, and when."""

import logging

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import OperationalError, transaction

from club.site.log_wording import LogWording
from club.site.models import LoggedAction

logger = logging.getLogger(__name__)


def log_action(
    actor: AbstractBaseUser | None,
    what: LogWording,
    player: AbstractBaseUser | None = None,
    **values: str | int,
) -> None:
    LoggedAction.objects.create(
        actor_id=actor.pk if actor else None,
        message=what.name,
        player_id=player.pk if player else None,
        values=values,
    )


def log_download(actor: AbstractBaseUser, what: LogWording) -> None:
    """Log a download if that is possible. A copy is wanted most when the disk is full."""
    try:
        with transaction.atomic():
            log_action(actor, what)
    except OperationalError as error:
        logger.warning("Not in the action log (%s). Player %s: %s", error, actor.pk, what.value)
