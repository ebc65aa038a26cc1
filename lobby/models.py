"""Where people gather. A Table outlives its matches, and goes away with its last player."""

from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from game.engine import GAMES, Rules
from game.models import GAME_CHOICES, Clock, Match
from game.wording import bot_name


class Table(models.Model):
    class Origin(models.TextChoices):
        SET_UP = "set_up"  # By its host, who chose its size.
        MATCHED = "matched"  # By "Play people", so it starts with whoever is there.
        CHALLENGE = "challenge"

    # Before a player is deleted, lobby.housekeeping hands their table on.
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.DO_NOTHING, "+", verbose_name=_("host")
    )
    rated = models.BooleanField(_("rated"), default=True)
    clock_seconds = models.PositiveSmallIntegerField(
        _("turn clock"), choices=Clock, default=Clock.STANDARD
    )
    # Blank: the club's game at each deal. A rated table has no other.
    rules_key = models.CharField(_("game"), max_length=16, choices=GAME_CHOICES, blank=True)
    # The match that is being played here, or the last one that was.
    match = models.OneToOneField(
        Match, models.SET_NULL, related_name="+", null=True, verbose_name=_("match")
    )
    # How many places the seating has moved round since it was drawn.
    rotations = models.PositiveSmallIntegerField(default=0, editable=False)
    # Those whom a host has removed, until a chair is kept for them.
    kept_out = models.ManyToManyField(settings.AUTH_USER_MODEL, "+", editable=False)
    origin = models.CharField(max_length=12, choices=Origin, default=Origin.SET_UP, editable=False)
    # Its guests have waited so long that they too may start early.
    overdue = models.BooleanField(default=False, editable=False)

    class Meta:
        verbose_name = _("table")
        verbose_name_plural = _("tables")

    def __str__(self) -> str:
        return gettext("%(host)s’s table") % {"host": self.host.get_username()}

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.pk])

    @property
    def rules(self) -> Rules | None:
        return GAMES.get(self.rules_key)

    @property
    def live_match(self) -> Match | None:
        return self.match if self.match and self.match.is_live else None

    @property
    def is_challenge(self) -> bool:
        """Whether it is a challenge that waits for its answer."""
        return self.origin == self.Origin.CHALLENGE and self.match_id is None


class Chair(models.Model):
    """One place at a Table: empty, kept for someone, or taken by a player or a computer player."""

    table = models.ForeignKey(Table, models.CASCADE, "chairs")
    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.SET_NULL, related_name="+", null=True
    )
    bot = models.CharField(max_length=12, blank=True)
    kept_for = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, "+", null=True)
    # The player wants the next match. Each deal clears it, so that no match starts unasked.
    ready = models.BooleanField(default=False)
    # "Play people" chose this table for the player, who has agreed to the usual terms only.
    matched = models.BooleanField(default=False)
    taken_at = models.DateTimeField(default=timezone.now)  # Or kept.
    # The Seat that its occupant had in the table's last match.
    last_seat = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        """Who sits here, or whom it is kept for."""
        person = self.player or self.kept_for
        return person.get_username() if person else bot_name(self.bot) if self.bot else ""

    @property
    def taken(self) -> bool:
        return bool(self.player_id or self.bot)

    @property
    def free(self) -> bool:
        return not (self.taken or self.kept_for_id)

    @property
    def undecided(self) -> bool:
        return bool(self.player_id) and not self.ready


class Notice(models.Model):
    """What a player has yet to be told. See `lobby.notices`."""

    class Kind(models.TextChoices):
        REMOVED = "removed"
        DECLINED = "declined"
        OFFLINE = "offline"
        LEFT_OUT = "left_out"
        NEVER_CAME = "never_came"
        UNDECIDED = "undecided"
        UNANSWERED = "unanswered"
        CALLED_OFF = "called_off"
        NOW_UNRATED = "now_unrated"

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "+")
    kind = models.CharField(max_length=12, choices=Kind)
    about = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "+", null=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        name = self.about.get_username() if self.about else ""
        return str(_NOTICES[self.kind]) % {"name": name}


_NOTICES: dict[str, Any] = {
    Notice.Kind.REMOVED: _("%(name)s has removed you from the table."),
    Notice.Kind.DECLINED: _("%(name)s has declined your invitation."),
    Notice.Kind.OFFLINE: _("You lost your chair, because you were offline for two minutes."),
    Notice.Kind.LEFT_OUT: _(
        "You lost your chair, because you were offline when it was time to deal."
    ),
    Notice.Kind.NEVER_CAME: _("You lost your chair, because you did not open the match in time."),
    Notice.Kind.UNDECIDED: _("You lost your chair, because you did not answer about a rematch."),
    Notice.Kind.UNANSWERED: _("%(name)s has not answered your invitation, so it has lapsed."),
    Notice.Kind.CALLED_OFF: _("The member whom you challenged cannot play just now."),
    Notice.Kind.NOW_UNRATED: _(
        "%(name)s has added a computer player, so the match will not be rated. "
        "Sit down again if you still want to play."
    ),
}


class Invitation(models.Model):
    """A note of an invitation that was not accepted, which `lobby.invitation_limits` counts."""

    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "+")
    guest = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "+")
    at = models.DateTimeField(default=timezone.now)
    declined = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.host} invited {self.guest}"


class LastChange(models.Model):
    """The one row that tells every process whether a table or a name has changed."""

    mark = models.CharField(max_length=16)

    def __str__(self) -> str:
        return self.mark
