"""The queue of Reviews, and the job that works through it."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.db import Error as DatabaseFailure
from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from game.bots.pool import thinkers
from game.matches.progress import record_of
from game.models import Match, Move
from game.review.analysis import Run, costliest, findings
from game.review.models import Review
from game.runtime import background, news
from game.runtime.locking import exclusive
from game.runtime.refused import Refused

LONGEST_QUEUE = 20
# Moves wait while anything is written, so progress is not stored more often than this.
SAVE_EVERY_SECONDS = 0.5
MOST_FAILURES = 3

logger = logging.getLogger(__name__)


def ask_for(match: Match) -> Review:
    """The match's Review, queued now if it is new. Raises Refused."""
    if review := Review.objects.filter(match=match).first():
        return review
    positions = match.moves.exclude(text=Move.ABORT).count() + 1
    with exclusive():
        review, is_new = Review.objects.get_or_create(
            match=match, defaults={"positions": positions}
        )
        if is_new and _queue().count() > LONGEST_QUEUE:
            raise Refused("queue_full", _("Many reviews are waiting. Try again in a minute."))
        news.housekeeping_due()
    return review


def start_if_due(**kwargs: object) -> None:
    """Receives `housekeeping`, which comes in one process only, and again after a restart."""
    if _queue().exists():
        background.start(_work)


def work_through_queue(run: Run) -> None:
    """Finish every Review, oldest first. After a failure, leave the rest for the next call."""
    while review := _queue().select_related("match").first():
        try:
            if not _finish(review, run):
                return
        except DatabaseFailure:
            raise  # No fault of this Review, so it keeps its place.
        except Exception as error:
            logger.warning("The review of match %s was interrupted: %r", review.pk, error)
            # One that can never be finished must not hold up the others for ever.
            _queue().filter(pk=review.pk).update(failures=F("failures") + 1)
            _queue().filter(pk=review.pk, failures__gte=MOST_FAILURES).delete()
            return


def _work() -> None:
    work_through_queue(_in_worker)


def _in_worker(function: Callable[..., Any], *arguments: object) -> Any:
    return thinkers.in_background(function, *arguments).result()


def _finish(review: Review, run: Run) -> bool:
    """False if another process has taken over."""
    record = record_of(review.match)
    if record is None:
        raise ValueError("the match has no Record")
    save_at = 0.0
    for chances, mistake in findings(record, run, review.positions_done):
        review.chances.append(chances)
        review.mistakes += [mistake] if mistake else []
        if len(review.chances) <= len(record.moves) and time.monotonic() >= save_at:
            if not _save(review, Review.Status.RUNNING):
                return False
            save_at = time.monotonic() + SAVE_EVERY_SECONDS
    review.mistakes = costliest(review.mistakes, review.match.size)
    return _save(review, Review.Status.DONE)


def _save(review: Review, status: str) -> bool:
    # While housekeeping passes between processes, two may be at work. Only the first write counts.
    unchanged = _queue().filter(pk=review.pk, positions_done=review.positions_done)
    review.positions_done = len(review.chances)
    return bool(
        unchanged.update(
            status=status,
            positions_done=review.positions_done,
            failures=0,
            chances=review.chances,
            mistakes=review.mistakes,
        )
    )


def _queue() -> QuerySet[Review]:
    unfinished = (Review.Status.QUEUED, Review.Status.RUNNING)
    return Review.objects.filter(status__in=unfinished).order_by("asked_at", "pk")
