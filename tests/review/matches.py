"""Stored matches and reviews for the tests of reviews."""

from django.utils import timezone

from game.engine import PEPAN_DURAK
from game.matches.lifecycle import resign_player, start_match
from game.models import Move
from game.review import exercises
from game.review.estimates import Cost, best_move, chances
from game.review.models import Review
from tests.bots.games import wild_record


def finished(anna, other="easy", moves=2, by_stand_in=(), rules=PEPAN_DURAK):
    """Some moves of a fixed match, after which Anna, in seat 0, resigns."""
    record = wild_record(3, players=2, resignations=0, rules=rules)
    match = start_match([anna.pk, getattr(other, "pk", other)], deal=record.deal)
    Move.objects.bulk_create(
        Move(
            match=match,
            number=index + 1,
            text=text,
            by="stand_in" if index in by_stand_in else "person",
            at=timezone.now(),
        )
        for index, text in enumerate(record.moves[:moves])
    )
    resign_player(anna.pk)
    match.refresh_from_db()
    return match


def finding_fault(function, *arguments):
    """Runs no playouts: every choice is a mistake, and an earlier one costs more."""
    index = int(arguments[-1].split()[1])
    if function is chances:
        return [0.5, 0.5]
    return "another" if function is best_move else Cost(0.9 - index / 100, 0)


def mark(index, cost=0.2, seat=0, **moves):
    return {"index": index, "seat": seat, "played": "take", "better": "take", "cost": cost} | moves


def reviewed(match, *marks):
    review = Review.objects.create(match=match, status="done", positions=1, mistakes=list(marks))
    exercises.hand_out(review)
    return match
