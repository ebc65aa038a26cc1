from itertools import count

import pytest

from game.engine import DUDAK
from game.signals import asking_club_rules

_numbers = count(10)


@pytest.fixture
def members(server):
    """New members, with names as long and as wide as names can be."""
    return lambda how_many: [
        server.member(f"{'W' * 27}{next(_numbers):03}") for _ in range(how_many)
    ]


@pytest.fixture
def club_of_dudak(monkeypatch):
    monkeypatch.setattr(asking_club_rules, "receivers", [])
    asking_club_rules.connect(lambda **_: DUDAK, weak=False)
