import pytest

from tests.members.people import ADMIN, device, member


@pytest.fixture
def olga(db):
    return member("Olga", **ADMIN)


@pytest.fixture
def anna(db):
    return member("Anna")


@pytest.fixture
def bert(db):
    return member("Bert")


@pytest.fixture
def laptop(olga):
    """The admin's."""
    return device(olga)
