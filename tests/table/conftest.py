from itertools import count

import pytest

_numbers = count(10)


@pytest.fixture
def members(server):
    """New members, with names as long and as wide as names can be."""
    return lambda how_many: [
        server.member(f"{'W' * 27}{next(_numbers):03}") for _ in range(how_many)
    ]
