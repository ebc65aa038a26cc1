from datetime import UTC, datetime

import pytest
from django.utils import timezone

from club.members.models import Player
from club.site.models import Club


@pytest.fixture
def admin(client, db):
    client.force_login(Player.objects.create_superuser("Olga"))
    return client


@pytest.fixture
def march(monkeypatch, db):
    """Sets the time to a day and hour of March 2025. Each reading of it is a little later."""
    Club(pk=1, time_zone="UTC").save()

    def set_time(day, hour=20):
        ticks = iter(range(1_000_000))
        moment = datetime(2025, 3, day, hour, tzinfo=UTC)
        monkeypatch.setattr(timezone, "now", lambda: moment.replace(microsecond=next(ticks)))

    with timezone.override(UTC):
        yield set_time
