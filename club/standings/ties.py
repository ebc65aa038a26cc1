"""What told apart the players who are level on points, in a night or in a season. Pure."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any


def deciding_figures(merits: Sequence[tuple[Any, ...]]) -> list[int]:
    """For each merit, in order of rank, the index of the last figure needed to place it.

    The first figure is the points, so 0 means no tie. One past the last means that the only players
    with the same points are those who share the place.
    """
    holders = Counter(merits)
    borders = [
        next(at for at, figure in enumerate(above) if figure != below[at])
        for above, below in pairwise(holders)
    ]
    needed = dict(zip(holders, map(max, pairwise([0, *borders, 0])), strict=False))
    return [needed[merit] or len(merit) * (holders[merit] > 1) for merit in merits]
