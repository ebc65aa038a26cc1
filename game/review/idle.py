"""Reviews that nobody asked for, made while the club does not play."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.db import Error as DatabaseFailure
from django.db.models import Exists, Max, OuterRef
from django.dispatch import Signal

from game.live.keeper import keeper
from game.models import Match, Move, Seat
from game.review import reviewer
from game.review.analysis import Run
from game.runtime.waits import scaled, steady, waits

# Seconds without a deal or a move. The first outlasts the breaks between deals and between rounds.
QUIET_FOR = 60
# While a match is live. Or one that was left open without a clock would stop reviews for ever.
FORGOTTEN_AFTER = 10 * 60

# Sent before each review. A receiver returns True if the laptop runs on battery.
asking_if_on_battery = Signal()

logger = logging.getLogger(__name__)


class _GiveWay(Exception):
    pass


@dataclass
class _Lull:
    """A time in which nothing is dealt or played."""

    latest_play: tuple[int | None, ...]
    began: float
    # How far back the matches have been looked through, so that none is read twice in one lull.
    before_sequence: int = 2**62


class Backlog:
    """The finished matches that have no Review. It is worked through from the newest."""

    def __init__(self) -> None:
        self._lull = _Lull((), 0.0)
        self._failed: set[int] = set()

    def is_due(self) -> bool:
        if not (settings.PEPAN_IDLE_REVIEWS and self._is_idle() and self._lull.before_sequence):
            return False
        return not any(answer for _, answer in asking_if_on_battery.send(None))

    def review_next(self, run: Run) -> None:
        """Review one match, unless play begins or a reader asks for a Review meanwhile."""

        def giving_way(function: Callable[..., Any], *arguments: object) -> Any:
            if reviewer.queue().exists() or not self._is_idle():
                raise _GiveWay
            return run(function, *arguments)

        lull = self._lull
        if (match := self._newest(lull.before_sequence)) is None:
            lull.before_sequence = 0
            return
        try:
            reviewer.review_at_once(match, giving_way)
            lull.before_sequence = match.sequence or 0
        except _GiveWay:
            pass
        except DatabaseFailure:
            lull.began = steady()  # Or a full disk would have the same review made without end.
            raise
        except Exception as error:
            logger.info("Match %s is not reviewed until the next start: %r", match.pk, error)
            self._failed.add(match.pk)
            lull.began = steady()  # The next may well fail too, so it waits.

    def _is_idle(self) -> bool:
        """Whether nobody plays. It asks the database, so that play in any process counts."""
        if not keeper.in_charge:
            return False
        latest = tuple(rows.aggregate(n=Max("pk"))["n"] for rows in (Match.objects, Move.objects))
        if latest != self._lull.latest_play:
            self._lull = _Lull(latest, steady())
        quiet = steady() - self._lull.began
        if quiet < scaled(QUIET_FOR) or not waits.unbroken_for(QUIET_FOR):
            return False
        live = Match.objects.filter(status=Match.Status.LIVE)
        return quiet >= scaled(FORGOTTEN_AFTER) or not live.exists()

    def _newest(self, before_sequence: int) -> Match | None:
        has_member = Exists(Seat.objects.filter(match=OuterRef("pk"), player__erased=False))
        matches = Match.objects.filter(
            has_member,
            status=Match.Status.FINISHED,
            sequence__lt=before_sequence,
            deal__isnull=False,
            review=None,
        )
        return matches.exclude(pk__in=self._failed).order_by("-sequence").first()


backlog = Backlog()
