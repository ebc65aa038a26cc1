"""A member's own marked moves, as a queue of positions to try again."""

from django.db.models import Count, Q, QuerySet

from game.models import Seat
from game.review.models import Exercise, Review
from game.runtime import news


def of_player(player_id: int) -> QuerySet[Exercise]:
    """The newest match first, and within a match the costliest move."""
    own = Exercise.objects.filter(seat__player=player_id)
    return own.order_by("-seat__match_id", "-cost", "index")


def own_exercise(player_id: int | None, match_id: int, index: int) -> Exercise | None:
    if player_id is None:
        return None
    return of_player(player_id).filter(seat__match=match_id, index=index).first()


def counts_of(player_id: int) -> dict[str, int]:
    """How many the player has of each status."""
    counted = {status: Count("pk", filter=Q(status=status)) for status in Exercise.Status.values}
    return of_player(player_id).aggregate(**counted)


def solved_by(player_id: int) -> int:
    return of_player(player_id).filter(status=Exercise.Status.SOLVED).count()


def next_open(player_id: int, after: Exercise | None) -> Exercise | None:
    """The open one that follows `after`, or else the first other one."""
    waiting = of_player(player_id).filter(status=Exercise.Status.OPEN)
    if after is None:
        return waiting.first()
    later_in_match = Q(cost__lt=after.cost) | Q(cost=after.cost, index__gt=after.index)
    later = Q(seat__match__lt=after.seat.match_id) | Q(later_in_match, seat=after.seat_id)
    return waiting.filter(later).first() or waiting.exclude(pk=after.pk).first()


def settle(exercise: Exercise, status: Exercise.Status) -> None:
    """Note that it was solved, or that its answer was shown. Whichever comes first stays."""
    Exercise.objects.filter(pk=exercise.pk, status=Exercise.Status.OPEN).update(status=status)
    exercise.refresh_from_db(fields=["status"])


def hand_out(review: Review) -> None:
    """Put a finished Review's mistakes into their players' queues. Call it inside `exclusive()`."""
    seats = {seat.number: seat for seat in _members_seats(review.pk)}
    Exercise.objects.bulk_create(
        Exercise(seat=seats[mistake["seat"]], index=mistake["index"], cost=mistake["cost"])
        for mistake in review.mistakes
        if mistake["seat"] in seats
    )
    announce(review.pk)


def announce(match_id: int) -> None:
    """Tell the lists of this match's players that its Review is no longer awaited."""
    news.changed(*(f"mistakes:{seat.player_id}" for seat in _members_seats(match_id)))


def forget(player_id: int) -> None:
    Exercise.objects.filter(seat__player=player_id).delete()


def _members_seats(match_id: int) -> QuerySet[Seat]:
    return Seat.objects.filter(match=match_id, player__erased=False)
