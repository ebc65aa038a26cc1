from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from club.members.models import Player
from club.members.names import plain_key
from club.nights.models import Night
from club.standings.figures import ESTABLISHED_AFTER
from game.models import Match


class Standing(models.Model):
    """A player's rating and totals just after one rated match. All is derived from history."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "+", db_index=False)
    sequence = models.PositiveBigIntegerField(db_index=True)  # The match's.
    mu = models.FloatField()
    sigma = models.FloatField()
    rating = models.IntegerField()
    change = models.IntegerField()
    matches = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()
    duraks = models.PositiveIntegerField()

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

    since = models.PositiveBigIntegerField(default=0)  # The ratings are right before this sequence.

    def __str__(self) -> str:
        return str(self.pk)


class RatingNotice(models.Model):
    """A note to an admin that an upgrade worked the club's ratings out anew."""

    admin = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.admin)


class Season(models.Model):
    """A season.

    Its days only suggest what counts for it: each night and each match names its season.
    """

    name = models.CharField(_("name"), max_length=40)
    first_day = models.DateField()
    last_day = models.DateField(null=True)  # Set when it ends.
    # Named once it has ended and its standings are settled.
    champions = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    # A league counts so many of each player's club nights. Without it, all rated matches count.
    best_nights = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.pk])

    @classmethod
    def running(cls) -> "Season | None":
        return cls.objects.filter(last_day=None).first()


class StatusAtEnd(models.Model):
    """Whether someone was a guest when a season ended. Stored when their status first changes."""

    season = models.ForeignKey(Season, models.CASCADE, "+", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "+")
    was_guest = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "player"], name="one_status")]

    def __str__(self) -> str:
        return f"{self.season}: {self.player}"


class MatchPoints(models.Model):
    """The season that a rated match counts for, and what it gives one of its players there.

    A void match keeps its rows, with every figure 0, so that it can count again where it did.
    """

    match = models.ForeignKey(Match, models.CASCADE, "+", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, "+", db_index=False)
    season = models.ForeignKey(Season, models.SET_NULL, "+", null=True, db_index=False)
    played = models.PositiveSmallIntegerField()
    points = models.PositiveSmallIntegerField()
    wins = models.PositiveSmallIntegerField()
    duraks = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "player"], name="points_once")]
        indexes = [  # A season is added up from this alone.
            models.Index(
                fields=["season", "player", "played", "points", "wins", "duraks"],
                name="points_by_season",
            )
        ]

    def __str__(self) -> str:
        return str(self.points)


class Placing(models.Model):
    """A row of an ended night's standings, copied from its `placings_revision`.

    Working them out from the deals is too slow for a page that shows a year of nights.
    """

    night = models.ForeignKey(Night, models.CASCADE, "placings", db_index=False)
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


class EarlierPlace(models.Model):
    """A row of a season from before the server. It has a `player`, or only a `name`."""

    year = models.PositiveSmallIntegerField()
    title = models.CharField(max_length=40, blank=True)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, "+", null=True)
    name = models.CharField(max_length=60, blank=True)
    rank = models.PositiveSmallIntegerField(default=1)
    points = models.FloatField(null=True)

    class Meta:
        ordering = ["-year", "title", "rank", "pk"]

    def __str__(self) -> str:
        """The season's name."""
        return f"{self.title} {self.year}".strip()

    def get_absolute_url(self) -> str:
        return reverse("earlier_season", args=[self.pk])

    @property
    def holder(self) -> str:
        return self.player.username if self.player else self.name

    def table(self) -> "models.QuerySet[EarlierPlace]":
        """All the rows of its season."""
        rows = EarlierPlace.objects.filter(year=self.year, title=self.title)
        return rows.select_related("player")

    @classmethod
    def of(cls, player: Player) -> "models.QuerySet[EarlierPlace]":
        """The player's rows, also those entered under the name before it was a member's."""
        names = cls.objects.filter(player=None).values_list("name", flat=True)
        alike = (name for name in set(names) if plain_key(name) == player.plain_key)
        own = [name for name in alike if Player.objects.meant(name) == player]
        return cls.objects.filter(Q(player=player) | Q(player=None, name__in=own))
