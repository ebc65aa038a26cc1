"""Asking at the desk: a device shows a number, a steward approves it, and the device comes in.

The device's session remembers which request is its own, so the number need not be secret.
"""

import secrets

from django.contrib.sessions.backends.base import SessionBase
from django.utils import timezone
from django.utils.translation import gettext as _

from club.members import access, accounts, throttle
from club.members.models import DeskRequest, Player
from game.runtime import news
from game.runtime.locking import exclusive
from game.runtime.refused import Refused

# A whole hall may share one address. The steward's strip shows only the first few of them.
MOST_FROM_AN_ADDRESS = 200

_OWN = "desk_request"


def ask(session: SessionBase, player: Player, device: str, address: str) -> None:
    """Put this browser's one request on the desk. Asking again for the name keeps its number."""
    with exclusive():
        player.refresh_from_db()
        access.require_opens_at_desk(player)
        if (earlier := own_request(session)) and earlier.player == player:
            return
        throttle.require_below(throttle.DESK_REQUESTS, "desk", address)
        if DeskRequest.objects.waiting().filter(address=address).count() >= MOST_FROM_AN_ADDRESS:
            raise Refused("throttled", _("Too many are waiting at the desk. Tell the organiser."))
        throttle.count("desk", address)
        withdraw(session)
        current = DeskRequest.objects.current()
        accounts.drop_requests(DeskRequest.objects.exclude(pk__in=current.values("pk")))
        in_use = set(current.values_list("number", flat=True))
        number = secrets.choice(sorted(set(range(100, max(1000, 101 + len(in_use)))) - in_use))
        asked = player.desk_requests.create(number=number, device=device, address=address)
        news.changed("desk")
    # The id alone will not do: after a restore, those of old requests are given out again.
    session[_OWN] = {"pk": asked.pk, "at": asked.at.isoformat(), "player": player.pk}


def own_request(session: SessionBase) -> DeskRequest | None:
    return (
        DeskRequest.objects.current().filter(**session[_OWN]).first() if _OWN in session else None
    )


def asked_for(session: SessionBase) -> Player | None:
    """Whose account this browser asked for, even if its request has ended since."""
    return Player.objects.filter(pk=session.get(_OWN, {}).get("player"), erased=False).first()


def withdraw(session: SessionBase) -> None:
    if own := session.pop(_OWN, None):
        accounts.drop_requests(DeskRequest.objects.filter(**own))


def approve(asked: DeskRequest, steward: Player) -> None:
    """Let this request in, and end the others that are waiting for the name."""
    with exclusive():
        access.require_may_let_in(steward, asked.player)
        _note_approval(asked, steward)
        accounts.drop_requests(DeskRequest.objects.waiting().filter(player=asked.player))
        # At once, so that a night does not take someone whose phone is locked for having none.
        accounts.claim(asked.player)
        throttle.forgive(asked.player.pk)


def recheck(asked: DeskRequest) -> str:
    """Put an approval back on the desk if it could not be given now, and say why.

    Its device may come long after the tap, when the steward has been dealt in against the player.
    """
    if not asked.approved_by:
        return ""
    if obstacle := access.obstacle(access.require_may_let_in, asked.approved_by, asked.player):
        _note_approval(asked, None)
    return obstacle


def _note_approval(asked: DeskRequest, steward: Player | None) -> None:
    asked.approved_by, asked.approved_at = steward, timezone.now()
    asked.save(update_fields=["approved_by", "approved_at"])
    news.changed("desk", f"desk-request:{asked.pk}")
