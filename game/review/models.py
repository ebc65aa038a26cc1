from django.db import models
from django.utils import timezone

from game.models import Match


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
