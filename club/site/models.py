from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from club.site.log_wording import wording_of
from game.engine import GAMES, PEPAN_DURAK, Rules
from game.models import GAME_CHOICES
from game.runtime import news


class Club(models.Model):
    """The one row of settings that an admin can change."""

    name = models.CharField(_("club name"), max_length=40, default="Pepan Durak")
    time_zone = models.CharField(_("time zone"), max_length=64, blank=True)  # Blank: the laptop's.
    announcement = models.CharField(_("announcement"), max_length=200, blank=True)
    joining_open = models.BooleanField(_("new members may join"), default=True)
    club_code = models.CharField(_("club code"), max_length=40, blank=True)
    known_cards = models.BooleanField(_("show known cards at the table"), default=True)
    rules_key = models.CharField(
        _("the club’s game"), max_length=16, choices=GAME_CHOICES, default=PEPAN_DURAK.key
    )
    wifi_name = models.CharField(_("wifi name"), max_length=32, blank=True)
    wifi_password = models.CharField(_("wifi password"), max_length=63, blank=True)

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        super().save(*args, **kwargs)
        news.changed("club")

    @classmethod
    def load(cls) -> "Club":
        return cls.objects.first() or cls(pk=1)

    @property
    def rules(self) -> Rules:
        return GAMES[self.rules_key]

    @property
    def zone(self) -> ZoneInfo:
        try:
            return ZoneInfo(self.time_zone or settings.TIME_ZONE)
        except (ZoneInfoNotFoundError, ValueError):
            return ZoneInfo(settings.TIME_ZONE)


class LoggedAction(models.Model):
    """Something that an admin or steward did. Write it with `club.site.action_log.log_action`."""

    at = models.DateTimeField(default=timezone.now, db_index=True)
    # Null for a command that was typed on the laptop.
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, "+", null=True)
    # A code from `log_wording`, and the values for its wording's placeholders.
    message = models.CharField(max_length=200)
    values = models.JSONField(default=dict)
    # Fills %(player)s. A link and not a copy, so that erasing a player erases the name here too.
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, "+", null=True)

    class Meta:
        ordering = ["-at"]

    def __str__(self) -> str:
        return wording_of(self.message) % {**self.values, "player": self.player}


class SentForm(models.Model):
    """A form that changed something lately, so that a repeat of it gets the same answer."""

    key = models.CharField(primary_key=True, max_length=64)
    at = models.DateTimeField(default=timezone.now, db_index=True)
    answer = models.TextField(blank=True)  # Encrypted. Empty while the form is being answered.

    def __str__(self) -> str:
        return self.key
