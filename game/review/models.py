from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from game.models import Match, Seat


class Review(models.Model):
    """A match's Review, as far as it has got. The unfinished ones are the queue."""

    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="review")
    status = models.CharField(max_length=8, choices=Status, default=Status.QUEUED, db_index=True)
    asked_at = models.DateTimeField(default=timezone.now)
    positions = models.PositiveSmallIntegerField()
    positions_done = models.PositiveSmallIntegerField(default=0)
    failures = models.PositiveSmallIntegerField(default=0)  # Since it last made progress.
    chances = models.JSONField(default=list)
    mistakes = models.JSONField(default=list)

    def __str__(self) -> str:
        return str(self.match)


class Exercise(models.Model):
    """One of a finished Review's mistakes, in the queue of the member who made it."""

    class Status(models.TextChoices):
        OPEN = "open", _("To solve")
        SOLVED = "solved", _("Solved")
        SHOWN = "shown", _("Answer seen")

    # The seat and not the player, so that it goes with the match when accounts are merged.
    seat = models.ForeignKey(Seat, models.CASCADE, "+", db_index=False)
    index = models.PositiveSmallIntegerField()  # Of the move, from 0.
    cost = models.FloatField()  # The mistake's, to sort by.
    status = models.CharField(max_length=8, choices=Status, default=Status.OPEN)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["seat", "index"], name="one_exercise_a_move")
        ]

    def __str__(self) -> str:
        return self.get_absolute_url()

    def get_absolute_url(self) -> str:
        return reverse("try_again", args=[self.seat.match_id, self.index])
