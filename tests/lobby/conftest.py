import pytest

from game.runtime.presence import presence
from tests.lobby.club import Person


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
