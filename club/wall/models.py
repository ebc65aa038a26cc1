from datetime import timedelta

from django.db import models
from django.utils import timezone

from club.nights.models import Night
from game.runtime import news

PIN_LASTS = timedelta(hours=12)


class Pin(models.Model):
    """The one row that holds the wall at a scene or a table. It ends with its evening."""

    choice = models.CharField(max_length=32)  # The key of one of `scenes.choices`, or empty.
    night = models.ForeignKey(Night, models.CASCADE, "+", null=True)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.choice

    @classmethod
    def put(cls, choice: str, night: Night | None) -> None:
        cls.objects.update_or_create(
            pk=1, defaults={"choice": choice, "night": night, "at": timezone.now()}
        )
        news.changed("wall")

    @classmethod
    def during(cls, night: Night | None) -> str:
        now = timezone.now()
        pins = cls.objects.filter(night=night, at__range=(now - PIN_LASTS, now + PIN_LASTS))
        return pins.values_list("choice", flat=True).first() or ""
