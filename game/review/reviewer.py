"""Making Reviews, and the queue of those that were asked for."""

import logging
import time
from collections.abc import Iterator

from django.db import Error as DatabaseFailure
from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from game.matches.progress import record_of
from game.models import Match, Move
from game.review import exercises
from game.review.analysis import Run, costliest, findings
from game.review.models import Review
from game.runtime import news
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
    positions = _positions(match)
    with exclusive():
        review, is_new = Review.objects.get_or_create(
            match=match, defaults={"positions": positions}
        )
        if is_new and queue().count() > LONGEST_QUEUE:
            raise Refused("queue_full", _("Many reviews are waiting. Try again in a minute."))
        news.housekeeping_due()
    return review


def queue() -> QuerySet[Review]:
    unfinished = (Review.Status.QUEUED, Review.Status.RUNNING)
    return Review.objects.filter(status__in=unfinished).order_by("asked_at", "pk")


def work_through_queue(run: Run) -> bool:
    """Finish every Review, oldest first. False after a failure: the rest wait for the next call."""
    while review := queue().select_related("match").first():
        try:
            if not _finish(review, run):
                return False
        except DatabaseFailure:
            raise  # No fault of this Review, so it keeps its place.
        except Exception as error:
            logger.warning("The review of match %s was interrupted: %r", review.pk, error)
            # One that can never be finished must not hold up the others for ever.
            queue().filter(pk=review.pk).update(failures=F("failures") + 1)
            queue().filter(pk=review.pk, failures__gte=MOST_FAILURES).delete()
            exercises.announce(review.pk)
            return False
    return True


def review_at_once(match: Match, run: Run) -> None:
    """Make a Review outside the queue. Nothing is written until it is whole."""
    review = Review(match=match, positions=_positions(match), status=Review.Status.DONE)
    review.positions_done = len(list(_study(review, run)))
    with exclusive():
        if not Review.objects.filter(match=match).exists():
            review.save(force_insert=True)
            exercises.hand_out(review)


def _positions(match: Match) -> int:
    return match.moves.exclude(text=Move.ABORT).count() + 1


def _study(review: Review, run: Run) -> Iterator[int]:
    """Add the positions that the Review lacks, and after each give how many it has."""
    match = review.match
    if (record := record_of(match)) is None:
        raise ValueError("the match has no Record")
    by_stand_in = {move.number - 1 for move in match.moves.filter(by=Move.By.STAND_IN)}
    for chances, mistake in findings(record, run, review.positions_done, by_stand_in):
        review.chances.append(chances)
        review.mistakes += [mistake] if mistake else []
        yield len(review.chances)
    review.mistakes = costliest(review.mistakes, match.size)


def _finish(review: Review, run: Run) -> bool:
    """Store the review. False if another process has taken over."""
    save_at = 0.0
    for studied in _study(review, run):
        if studied < review.positions and time.monotonic() >= save_at:
            if not _save(review, Review.Status.RUNNING):
                return False
            save_at = time.monotonic() + SAVE_EVERY_SECONDS
    with exclusive():
        if is_saved := _save(review, Review.Status.DONE):
            exercises.hand_out(review)
    return is_saved


def _save(review: Review, status: str) -> bool:
    # While housekeeping passes between processes, two may be at work. Only the first write counts.
    unchanged = queue().filter(pk=review.pk, positions_done=review.positions_done)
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
