import pytest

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
