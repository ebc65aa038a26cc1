"""What is stored of a club night. Points are derived from the matches' places, never stored."""

from datetime import date, timedelta
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import formats, timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from game.engine import GAMES, PEPAN_DURAK, Rules
from game.models import GAME_CHOICES, Clock, Match
from game.runtime import wall_time

MAX_ROUNDS = 20
LARGEST_TABLE = 4
# A deal with one of these has taken its turn in the rotation.
PLAYED = (Match.Status.FINISHED, Match.Status.VOID)
# By exclusion, or SQLite may walk through every finished match of the club.
IS_PLAYED = ~Q(match__status__in=[each for each in Match.Status if each not in PLAYED])
# For this long after its end a night's podium is on show, and a round can still be added.
ON_SHOW_FOR = timedelta(hours=3)


class Night(models.Model):
    name = models.CharField(max_length=60, blank=True)
    opened_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)
    is_open = models.BooleanField(default=True)
    rounds_planned = models.PositiveSmallIntegerField(default=3)
    table_size = models.PositiveSmallIntegerField(default=4)
    full_rotation = models.BooleanField(default=True)  # Otherwise a round is one deal.
    by_standing = models.BooleanField(default=False)
    automatic = models.BooleanField(default=True)  # Later rounds start without a tap.
    rated = models.BooleanField(default=True)
    clock_seconds = models.PositiveSmallIntegerField(choices=Clock, default=Clock.STANDARD)
    # The club's game when it opened.
    rules_key = models.CharField(max_length=16, choices=GAME_CHOICES, default=PEPAN_DURAK.key)
    real_cards = models.BooleanField(default=False)  # At every table, whoever has a phone.
    final_size = models.PositiveSmallIntegerField(default=0)  # 0: no final.
    round_minutes = models.PositiveSmallIntegerField(default=0)  # 0: no limit. The final has none.
    # It has Totals and no tables. With 0 rounds, a league scores it by place.
    from_totals = models.BooleanField(default=False)
    season = models.ForeignKey("standings.Season", models.SET_NULL, "nights", null=True)
    # A steward chose no season, so none takes it in by its date.
    kept_out = models.BooleanField(default=False)
    # It rises when the night ends, and with every result that is entered or changed.
    revision = models.PositiveIntegerField(default=1)
    placings_revision = models.PositiveIntegerField(default=0)  # What its Placings were made from.

    class Meta:
        verbose_name = _("club night")
        verbose_name_plural = _("club nights")
        constraints = [
            models.UniqueConstraint(
                fields=["is_open"], condition=Q(is_open=True), name="one_night_at_a_time"
            )
        ]

    def __str__(self) -> str:
        day = formats.date_format(self.day)
        if self.name:
            return f"{self.name}, {day}"
        return gettext("Club night, %(date)s") % {"date": day}

    def get_absolute_url(self) -> str:
        return reverse("night", args=[self.pk])

    @property
    def rules(self) -> Rules:
        return GAMES[self.rules_key]

    @property
    def day(self) -> date:
        return timezone.localdate(self.opened_at)

    @property
    def title(self) -> str:
        """Its name, without the date."""
        return self.name or gettext("Club night")

    @property
    def last_round(self) -> int:
        """Its number, which is the final's if there is one."""
        return self.rounds_planned + bool(self.final_size)

    def revise(self) -> None:
        """Note that its standings may have changed."""
        Night.objects.filter(pk=self.pk).update(revision=F("revision") + 1)
        self.refresh_from_db()

    @classmethod
    def current(cls) -> Self | None:
        return cls.objects.filter(is_open=True).first()

    @classmethod
    def tonight(cls) -> Self | None:
        """The open night, or else the one that has just ended."""
        recent = Q(is_open=True) | Q(ended_at__range=wall_time.within(ON_SHOW_FOR))
        return cls.objects.filter(recent, from_totals=False).order_by("-is_open", "-pk").first()


class Attendance(models.Model):
    class Status(models.TextChoices):
        PRESENT = "present", _("Checked in")
        LEFT = "left", _("Checked out")
        NO_SHOW = "no_show", _("Did not come to the table")
        AWAY = "away", _("Stopped playing")

    night = models.ForeignKey(Night, models.CASCADE, "attendances")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, "+")
    status = models.CharField(max_length=8, choices=Status, default=Status.PRESENT)
    since = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["night", "player"], name="one_check_in")]

    def __str__(self) -> str:
        return f"{self.player}: {self.get_status_display()}"

    @property
    def is_present(self) -> bool:
        return self.status == self.Status.PRESENT


class Round(models.Model):
    night = models.ForeignKey(Night, models.CASCADE, "rounds")
    number = models.PositiveSmallIntegerField()
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)
    # Set when it ends. A round in which no deal was finished is seated afresh, not used up.
    played = models.BooleanField(default=False)
    is_final = models.BooleanField(default=False)  # Its number follows the last round's.
    time_ends_at = models.DateTimeField(null=True)  # Null without a limit.
    time_held_at = models.DateTimeField(null=True)  # Set while the clocks are paused.

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["night", "number"], name="one_round_once")]

    def __str__(self) -> str:
        if self.is_final:
            return gettext("Final")
        return gettext("Round %(number)s") % {"number": self.number}

    @property
    def seconds_left(self) -> float | None:
        if self.time_ends_at is None or self.ended_at:
            return None
        return max(0, (self.time_ends_at - (self.time_held_at or timezone.now())).total_seconds())

    @property
    def time_is_up(self) -> bool:
        return self.seconds_left == 0


class NightTable(models.Model):
    """The players who stay together for one round."""

    round = models.ForeignKey(Round, models.CASCADE, "tables")
    number = models.PositiveSmallIntegerField()
    deals_planned = models.PositiveSmallIntegerField()
    # When it was seated or its last deal ended: pauses and patience count from here.
    idle_since = models.DateTimeField(default=timezone.now)
    done = models.BooleanField(default=False)
    real_cards = models.BooleanField(default=False)  # Nothing is dealt: results are entered.
    cut = models.BooleanField(default=False)  # The night was ended while it played.
    slip_missing = models.BooleanField(default=False)  # It was cut, with deals still to be typed.

    class Meta:
        ordering = ["number", "pk"]

    def __str__(self) -> str:
        return gettext("Table %(number)s") % {"number": self.number}

    def get_absolute_url(self) -> str:
        return reverse("night_table", args=[self.pk])

    def heading(self, deal: int) -> list[str]:
        numbers = {"round": self.round.number, "deal": deal, "deals": self.deals_planned}
        if self.round.is_final:
            return [str(self.round), gettext("Deal %(deal)s of %(deals)s") % numbers]
        return [str(self), gettext("Round %(round)s · Deal %(deal)s of %(deals)s") % numbers]


class Chair(models.Model):
    table = models.ForeignKey(NightTable, models.CASCADE, "chairs")
    position = models.PositiveSmallIntegerField()
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, "+")
    # Set when the table is done, if the player was checked out or busy elsewhere by then.
    vacated = models.BooleanField(default=False)
    # With real cards: how many of the table's deals they stayed for, once a steward has said so.
    leaves_after = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["table", "player"], name="one_chair_each")]

    def __str__(self) -> str:
        return f"{self.table}: {self.player}"


class Total(models.Model):
    """A player's result at a night of which only the totals are known."""

    night = models.ForeignKey(Night, models.CASCADE, "totals")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, "+")
    place = models.PositiveSmallIntegerField()
    points = models.FloatField(null=True)

    class Meta:
        ordering = ["place", "pk"]
        constraints = [models.UniqueConstraint(fields=["night", "player"], name="one_total_each")]

    def __str__(self) -> str:
        return f"{self.place}. {self.player}"


class Adjustment(models.Model):
    """Points that a steward gave or took. Without any, the player is disqualified."""

    night = models.ForeignKey(Night, models.CASCADE, "adjustments")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, "+")
    points = models.SmallIntegerField(null=True)
    reason = models.CharField(max_length=80)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        values = {"name": self.player, "reason": self.reason}
        if self.points is None:
            return gettext("%(name)s is disqualified: %(reason)s") % values
        signed = f"{self.points:+}".replace("-", "−")
        return gettext("%(name)s has %(points)s: %(reason)s") % (values | {"points": signed})


class AnnouncedScore(models.Model):
    """A player's round in a night that ended under version 1.0, whose rule was another."""

    table = models.ForeignKey(NightTable, models.CASCADE, "+")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, "+")
    earned = models.PositiveSmallIntegerField()
    out_of = models.PositiveSmallIntegerField()
    deals = models.PositiveSmallIntegerField()  # It holds while the table has so many.

    def __str__(self) -> str:
        return f"{self.earned} ÷ {self.out_of}"


class NightMatch(models.Model):
    table = models.ForeignKey(NightTable, models.CASCADE, "deals")
    match = models.OneToOneField(Match, models.CASCADE, related_name="+")
    # True once its end has been acted on, so that an absent player is checked out only once.
    settled = models.BooleanField(default=False)
    entered_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, "+", null=True)
    # The voided match in whose place `match` was entered.
    replaced = models.ForeignKey(Match, models.SET_NULL, "+", null=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["table"], condition=Q(settled=False), name="one_deal_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return f"{self.table}: {self.match}"


class Disagreement(models.Model):
    """Other places for a deal that was already entered. It is kept until a steward decides."""

    deal = models.ForeignKey(NightMatch, models.CASCADE, "disagreements")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, "+")
    # Pairs of a chair's position and a place. Chairs follow a merge, as players' ids would not.
    places = models.JSONField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.deal}: {self.by}"

    def order(self) -> dict[int, int]:
        """Each player's place."""
        players = dict(self.deal.table.chairs.values_list("position", "player"))
        return {players[chair]: place for chair, place in self.places if chair in players}
