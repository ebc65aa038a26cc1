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
def march(club_process):
    """Sets the clock to a day and hour of March 2025."""
    Club(pk=1, time_zone="UTC").save()
    with timezone.override(UTC):
        yield lambda day, hour=20: club_process.set_clock(datetime(2025, 3, day, hour, tzinfo=UTC))


@pytest.fixture
def club_of_dudak(db):
    Club.objects.update_or_create(pk=1, defaults={"rules_key": "dudak"})
