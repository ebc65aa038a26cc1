"""One-time codes: a slip's claims a listed name, and an issued one sets a new password.

A code is derived, not stored. A slip's is the same whenever it is printed, and works only while
the name is unclaimed. An issued one ends with its hour, or once the password has changed.
"""

import re
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from club.members import accounts, throttle
from club.members.access import require_not_suspended
from club.members.logged import Logged
from club.members.models import Player
from club.members.passwords import NewPassword
from club.site.action_log import log_action
from game.runtime.locking import exclusive
from game.runtime.refused import Refused

LIFETIME = timedelta(hours=1)

_ALPHABET = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"  # Without 0, O, 1 and I.
_SHAPE = re.compile(r"([0-9]{1,12})([0-9A-Z]{8})")


def code_for(player: Player) -> str:
    """The player's code, such as 17-K7QM-2XPD. A name in use needs `issue_code` first."""
    secret = _secret_of(player)
    return f"{player.pk}-{secret[:4]}-{secret[4:]}"


def code_path(player: Player) -> str:
    return reverse("use_code", args=[code_for(player)])


def issue_code(player: Player, by: Player | None, role: str = "") -> None:
    """Give the player a fresh code, which may bring a role. Nothing changes until it is used."""
    with exclusive():
        player.refresh_from_db()
        require_not_suspended(player)
        player.code_expires_at = timezone.now() + LIFETIME
        player.code_issued_by, player.code_role = by, role
        player.save(update_fields=["code_expires_at", "code_issued_by", "code_role"])
        throttle.forgive(player.pk)
        log_action(by, Logged.CODE_ISSUED, player)


def has_code(player: Player) -> bool:
    # The sheet lies about on a table, so it never opens a steward's or an admin's account.
    if player.unclaimed and not player.is_staff:
        return True
    issuer, expires_at = player.code_issued_by, player.code_expires_at
    return (
        player.is_active
        and (issuer is None or issuer.may_act_as(Player.Role.ADMIN))
        and expires_at is not None
        and expires_at > timezone.now()
    )


def use_code(holder: Player, password: NewPassword | None) -> None:
    """Spend the code of someone whom `holder_of` has named. Only a slip's needs no password."""
    with exclusive():
        accounts.require_unchanged(holder)
        role = holder.code_role
        accounts.claim(holder)
        accounts.drop_requests(holder.desk_requests.all())
        if password:
            accounts.store_password(holder, password)
        else:
            accounts.end_code(holder)
        if role:
            accounts.set_role(holder, Player.Role(role))
            log_action(holder, Logged[f"BECAME_{role.upper()}"], holder)


def holder_of(code: str, source: str) -> Player:
    """The player whose code this is, however it was spaced. Raises Refused."""
    parts = _SHAPE.fullmatch("".join(filter(str.isalnum, code.upper())))
    player = Player.objects.filter(pk=parts[1]).first() if parts else None
    if not (parts and player) or not throttle.guess(
        "code",
        source,
        player.pk,
        lambda: has_code(player) and constant_time_compare(parts[2], _secret_of(player)),
    ):
        raise Refused(
            "wrong_code", _("That code is wrong, used or too old. Ask the organiser for one.")
        )
    _require_no_opponent_knows(player)
    return player


def _require_no_opponent_knows(player: Player) -> None:
    """Refuse a code that an opponent may have kept, to use once the cards are dealt."""
    opponents = accounts.opponents_of(player)
    # A listed name's code never changes, so any organiser may have seen it, whoever made it last.
    if player.unclaimed and opponents.filter(is_staff=True).exists():
        raise Refused(
            "opponent_knows_code",
            _(
                "This name is in a match against an organiser, so its code works only once the "
                "match is over. Or ask another organiser at the desk."
            ),
        )
    if player.code_issued_by in opponents:
        raise Refused(
            "opponent_knows_code",
            _("This code was made by an opponent in your match. It works once the match is over."),
        )


def _secret_of(player: Player) -> str:
    expiry = None if player.unclaimed else player.code_expires_at
    seed = f"{player.pk} {player.password} {int(expiry.timestamp()) if expiry else ''}"
    seed += player.code_role
    digest = salted_hmac("one-time code", seed, algorithm="sha256").digest()
    return "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in digest[:8])
