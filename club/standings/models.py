from datetime import date

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from club.members.models import Player
from club.members.names import plain_key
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


class MethodChoice(models.Model):
    """The one row of a club that had ratings under version 1.0. All others use the new method."""

    keeps_old = models.BooleanField(default=True)

    def __str__(self) -> str:
        return "old" if self.keeps_old else "new"


class Season(models.Model):
    name = models.CharField(_("name"), max_length=40)
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)
    # Its matches by finishing order, which a laptop's wrong clock cannot disturb.
    after_sequence = models.PositiveIntegerField()
    last_sequence = models.PositiveIntegerField(null=True)
    champions = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    # A league counts so many of each player's club nights. Without it, all rated matches count.
    best_nights = models.PositiveSmallIntegerField(null=True)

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

    @property
    def first_day(self) -> date:
        return timezone.localdate(self.started_at)

    @property
    def last_day(self) -> date | None:
        return timezone.localdate(self.ended_at) if self.ended_at else None

    def nights(self) -> "models.QuerySet[LeagueNight]":
        nights = LeagueNight.objects.filter(played_at__gte=self.started_at, players__gt=0)
        return nights.filter(played_at__lt=self.ended_at) if self.ended_at else nights


class LeagueNight(models.Model):
    """A finished club night, as it was last reported: see `league`."""

    id = models.BigIntegerField(primary_key=True)  # The night's own.
    name = models.TextField(blank=True)
    path = models.TextField()
    played_at = models.DateTimeField()  # When its first round started.
    players = models.PositiveIntegerField()
    outdated = models.BooleanField(default=False)

    class Meta:
        ordering = ["played_at", "pk"]

    def __str__(self) -> str:
        return self.name or gettext("Club night")

    def get_absolute_url(self) -> str:
        return self.path

    @property
    def day(self) -> date:
        return timezone.localdate(self.played_at)


class Placing(models.Model):
    night = models.ForeignKey(LeagueNight, models.CASCADE, "placings", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "+")
    rank = models.PositiveIntegerField()
    score = models.FloatField()  # Points a round, so that nights of any length count alike.
    durak = models.BooleanField()  # Of the night.

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["night", "player"], name="one_placing_a_night")
        ]

    def __str__(self) -> str:
        return f"{self.night}: {self.rank}"


class EarlierChampion(models.Model):
    """From before the club had the server. It has a `player`, or else only a `name`."""

    year = models.PositiveSmallIntegerField()
    title = models.CharField(max_length=40, blank=True)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, "+", null=True)
    name = models.CharField(max_length=60, blank=True)

    class Meta:
        ordering = ["-year", "title", "pk"]

    def __str__(self) -> str:
        return f"{self.title} {self.year}".strip()

    @classmethod
    def of(cls, player: Player) -> "models.QuerySet[EarlierChampion]":
        """Also the titles that were entered under this name before it was a member's."""
        names = cls.objects.filter(player=None).values_list("name", flat=True)
        alike = (name for name in set(names) if plain_key(name) == player.plain_key)
        own = [name for name in alike if Player.objects.meant(name) == player]
        return cls.objects.filter(Q(player=player) | Q(player=None, name__in=own))
