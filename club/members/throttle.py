"""Limits on guessing and joining, counted in the database so that all processes share them.

Nothing counts against a player as such, only against where the attempts came from. So nobody
can lock another member out.
"""

import threading
from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from club.members.models import Attempt
from game.runtime import wall_time
from game.runtime.refused import Refused

WINDOW = timedelta(minutes=5)
JOINS = 1000
DESK_REQUESTS = 1000
WRONG_CLUB_CODES = 100
WRONG_GUESSES = 10
# A source that is wrong this often has fewer guesses for each player, but never none: a whole
# hall may share one address.
WRONG_GUESSES_IN_ALL = 100
WRONG_GUESSES_WHEN_SUSPECT = 2

# Otherwise guesses sent together would all be checked before the first one was counted.
_one_guess_at_a_time = threading.Lock()


def address_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))[:64]


def guess(kind: str, source: str, player_id: int, is_right: Callable[[], bool]) -> bool:
    """Check a guess at a player's password or code, counting it if wrong. Raises Refused."""
    with _one_guess_at_a_time:
        wrong = _recent(kind, source)
        aimed_here = wrong.filter(subject=player_id).count()
        if aimed_here >= WRONG_GUESSES or (
            aimed_here >= WRONG_GUESSES_WHEN_SUSPECT and wrong.count() >= WRONG_GUESSES_IN_ALL
        ):
            raise _throttled()
        if is_right():
            return True
        count(kind, source, player_id)
        return False


def require_below(limit: int, kind: str, source: str) -> None:
    if _recent(kind, source).count() >= limit:
        raise _throttled()


def count(kind: str, source: str, player_id: int = 0) -> None:
    with transaction.atomic():
        Attempt.objects.filter(at__lte=timezone.now() - WINDOW).delete()
        Attempt.objects.create(kind=kind, source=source, subject=player_id)


def forgive(player_id: int) -> None:
    """Forget the wrong guesses at an account whose owner an organiser has just helped."""
    Attempt.objects.filter(subject=player_id).delete()


def _throttled() -> Refused:
    return Refused("throttled", _("Too many attempts. Wait five minutes, or ask the organiser."))


def _recent(kind: str, source: str) -> QuerySet[Attempt]:
    return Attempt.objects.filter(kind=kind, source=source, at__range=wall_time.within(WINDOW))
