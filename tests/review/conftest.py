import pytest

from club.members.models import Player


@pytest.fixture
def anna(db):
    return Player.objects.create_user("Anna")


@pytest.fixture
def bert(db):
    return Player.objects.create_user("Bert")
