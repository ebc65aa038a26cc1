from django.db import models

from game.models import Match


class VoidForGood(models.Model):
    """A void match that cannot count again as it stands."""

    class Reason(models.TextChoices):
        REPLACED = "replaced"  # Another counts in its place.
        MERGED = "merged"  # Two of its players have turned out to be one person.

    match = models.OneToOneField(Match, models.CASCADE, related_name="+")
    reason = models.CharField(max_length=8, choices=Reason)

    def __str__(self) -> str:
        return f"{self.match}: {self.reason}"
