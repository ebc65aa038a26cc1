from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from club.standings.figures import ESTABLISHED_AFTER


class Standing(models.Model):
    """A player's figures just after one rated match. All of it is derived from history.

    The totals run from the player's first match, so those of any period are one row minus another.
    """

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "+", db_index=False)
    sequence = models.PositiveIntegerField(db_index=True)  # The match's.
    mu = models.FloatField()
    sigma = models.FloatField()
    rating = models.IntegerField()
    change = models.IntegerField()
    matches = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()
    duraks = models.PositiveIntegerField()
    points = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "sequence"], name="one_standing_a_match")
        ]

    def __str__(self) -> str:
        return str(self.rating)

    @property
    def provisional(self) -> bool:
        return self.matches < ESTABLISHED_AFTER


class RebuildRequest(models.Model):
    """Exists from a change to history until the ratings have followed it."""

    def __str__(self) -> str:
        return str(self.pk)


class Season(models.Model):
    name = models.CharField(_("name"), max_length=40)
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)
    # Its matches by finishing order, which a laptop's wrong clock cannot disturb.
    after_sequence = models.PositiveIntegerField()
    last_sequence = models.PositiveIntegerField(null=True)
    champions = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.CheckConstraint(
                condition=Q(ended_at__isnull=True, last_sequence__isnull=True)
                | Q(ended_at__isnull=False, last_sequence__isnull=False),
                name="season_ends_whole",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.pk])

    @classmethod
    def running(cls) -> "Season | None":
        return cls.objects.filter(ended_at=None).first()
