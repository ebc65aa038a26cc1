"""What is stored of a match. The deal and the moves are the match; the rest is derived."""

from collections.abc import Iterable

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from game.engine import GAMES, PEPAN_DURAK, Rules
from game.wording import bot_name, namesake_numbers


class Clock(models.IntegerChoices):
    STANDARD = 90, _("90 seconds")
    FAST = 20, _("20 seconds")
    NONE = 0, _("No clock")


GAME_CHOICES = [(key, rules.name) for key, rules in GAMES.items()]


class Match(models.Model):
    class Kind(models.TextChoices):
        RATED = "rated", _("Rated")
        FRIENDLY = "friendly", _("Friendly")
        PRACTICE = "practice", _("Practice")  # Any match with a computer player.
        REAL_CARDS = "real_cards", _("Real cards")
        REAL_UNRATED = "real_unrated", _("Real cards, not rated")

    class Status(models.TextChoices):
        LIVE = "live", _("Playing")
        FINISHED = "finished", _("Finished")
        ABORTED = "aborted", _("Aborted")
        VOID = "void", _("Void")

    class AbortReason(models.TextChoices):
        ADMIN = "admin", _("An admin aborted the match.")
        UNOPENED = "unopened", _("A player never opened the match.")
        ABANDONED = "abandoned", _("Everyone was away for too long.")
        GAVE_WAY = "gave_way", _("The player left it for another match.")

    RATED_KINDS = (Kind.RATED, Kind.REAL_CARDS)

    kind = models.CharField(_("kind"), max_length=12, choices=Kind)
    status = models.CharField(_("status"), max_length=12, choices=Status, default=Status.LIVE)
    rules_key = models.CharField(
        _("game"), max_length=16, choices=GAME_CHOICES, default=PEPAN_DURAK.key, editable=False
    )
    size = models.PositiveSmallIntegerField(_("seats"))
    # Secret while the match is live. Null for a match played with real cards.
    deal = models.JSONField(null=True, editable=False)
    started_at = models.DateTimeField(_("started"), default=timezone.now)
    ended_at = models.DateTimeField(_("ended"), null=True, blank=True)
    # The order of finishing: see `matches.order`. A void or undone result keeps its number.
    sequence = models.PositiveBigIntegerField(null=True, unique=True, editable=False)
    # In a table's later matches, the id of its first. By it a spectator finds the one now played.
    first_at_table = models.PositiveBigIntegerField(null=True, editable=False)
    revision = models.PositiveIntegerField(default=0, editable=False)
    clock_seconds = models.PositiveSmallIntegerField(_("turn clock"), default=0)
    # A turn's clock runs from this or from the last move, whichever is later.
    clock_from = models.DateTimeField(default=timezone.now, editable=False)
    paused = models.BooleanField(default=False, editable=False)
    # Whether the live table shows each hand's known cards. Settled at the deal.
    known_cards = models.BooleanField(default=False, editable=False)
    abort_reason = models.CharField(max_length=12, choices=AbortReason, blank=True, editable=False)
    aborted_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, "+", null=True, editable=False
    )

    class Meta:
        verbose_name = _("match")
        verbose_name_plural = _("matches")
        indexes = [
            models.Index(fields=["status", "sequence"], name="match_by_status"),
            models.Index(fields=["ended_at"], name="match_by_end"),
        ]

    def __str__(self) -> str:
        return gettext("Match %(number)s") % {"number": self.pk}

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.pk])

    @property
    def rules(self) -> Rules:
        return GAMES[self.rules_key]

    @property
    def is_live(self) -> bool:
        return self.status == self.Status.LIVE

    @property
    def was_entered(self) -> bool:
        """Played with real cards, so only its places are known."""
        return self.kind in (self.Kind.REAL_CARDS, self.Kind.REAL_UNRATED)

    @property
    def named_seats(self) -> list["Seat"]:
        return tell_apart(self.seats.all())


class Seat(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, "seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, "seats", null=True)
    bot = models.CharField(max_length=12, blank=True)
    place = models.PositiveSmallIntegerField(_("place"), null=True)
    # True from the deal until this seat goes out or the match ends.
    playing = models.BooleanField(default=False)
    opened = models.BooleanField(default=False)
    away_since = models.DateTimeField(null=True)

    namesake = 0  # Not stored: see `tell_apart`.

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_seat_a_number"),
            models.UniqueConstraint(fields=["match", "player"], name="one_seat_a_player"),
            models.UniqueConstraint(
                fields=["player"], condition=Q(playing=True), name="one_match_at_a_time"
            ),
            models.CheckConstraint(
                condition=Q(player__isnull=False, bot="") | (Q(player__isnull=True) & ~Q(bot="")),
                name="player_or_bot",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.player.get_username() if self.player else bot_name(self.bot, self.namesake)


def tell_apart(seats: Iterable[Seat]) -> list[Seat]:
    """All the seats of one match, with a number in the name of each computer player's twin."""
    listed = list(seats)
    in_order = sorted(listed, key=lambda seat: seat.number)
    for seat, number in zip(in_order, namesake_numbers([s.bot for s in in_order]), strict=True):
        seat.namesake = number
    return listed


class Move(models.Model):
    class By(models.TextChoices):
        PERSON = "person"
        STAND_IN = "stand_in"
        BOT = "bot"
        SERVER = "server"  # An abort, or the resignation of a suspended player.

    # An abort is stored as a move so that it cannot race the last one.
    ABORT = "abort"

    match = models.ForeignKey(Match, models.CASCADE, "moves", db_index=False)
    number = models.PositiveSmallIntegerField()  # From 1: the version that this move made.
    text = models.CharField(max_length=16)
    by = models.CharField(max_length=8, choices=By)
    at = models.DateTimeField()

    class Meta:
        ordering = ["number"]
        constraints = [
            # The arbiter between tabs and between processes.
            models.UniqueConstraint(fields=["match", "number"], name="one_move_a_number")
        ]

    def __str__(self) -> str:
        return self.text


class Timekeeper(models.Model):
    """The one row that says which process runs the clocks, and when it last did."""

    process = models.CharField(max_length=64, blank=True)
    beat_at = models.DateTimeField(default=timezone.now)
    paused = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.process
