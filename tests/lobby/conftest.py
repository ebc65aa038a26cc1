import pytest

from game.runtime.presence import presence
from lobby.models import Chair
from tests.lobby.club import Person, ago


@pytest.fixture
def anna(db):
    return Person("Anna")


@pytest.fixture
def boris(db):
    return Person("Boris")


@pytest.fixture
def cyril(db):
    return Person("Cyril")


@pytest.fixture
def online(anna, boris, cyril, monkeypatch):
    monkeypatch.setattr(presence, "online", frozenset([anna.pk, boris.pk, cyril.pk]))


@pytest.fixture
def lock_phone(online, monkeypatch):
    def lock(*people):
        ids = {each.pk for each in people}
        monkeypatch.setattr(presence, "online", presence.online - ids)
        Chair.objects.filter(player__in=ids).update(taken_at=ago(20))

    return lock
