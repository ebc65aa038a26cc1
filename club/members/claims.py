"""Asking for a name that is on the club's list, from the phone that wants it."""

import secrets

from django.utils import timezone
from django.utils.translation import gettext as _

from club.members import accounts
from club.members.models import Claim, Player
from club.members.passwords import NewPassword
from game.runtime import news
from game.runtime.locking import exclusive
from game.runtime.refused import Refused

_MOST_SUGGESTIONS = 5


def unclaimed_names_like(name: str) -> list[Player]:
    """Those that differ from this spelling only in their accents or punctuation."""
    return list(Player.objects.unclaimed().alike(name)[:_MOST_SUGGESTIONS])


def ask_for(player: Player, password: NewPassword) -> Claim:
    with exclusive():
        Claim.objects.filter(at__lte=timezone.now() - Claim.LIFETIME).delete()
        in_use = set(player.claims.values_list("number", flat=True))
        free = sorted(set(range(100, 1000 + len(in_use))) - in_use)
        news.changed("claims")
        return player.claims.create(
            number=secrets.choice(free), password=password.hashed, weak_password=password.weak
        )


def grant(claim: Claim) -> None:
    """Give the name to this request, and so refuse any other for it."""
    with exclusive():
        claim.player.refresh_from_db()
        waiting = Claim.objects.waiting().filter(pk=claim.pk)
        if not (claim.player.unclaimed and waiting.update(approved=True)):
            raise Refused("claim_gone", _("That request is no longer waiting."))
        accounts.store_password(claim.player, NewPassword(claim.password, claim.weak_password))
        news.changed("claims")


def drop(claim_id: int) -> None:
    Claim.objects.filter(pk=claim_id).delete()
    news.changed("claims")
