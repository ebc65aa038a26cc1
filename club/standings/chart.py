"""The geometry of a rating chart. Positions are percentages, so the SVG fits any width."""

import math
from dataclasses import dataclass

from club.standings.figures import FIRST_RATING

MAX_POINTS = 240
_GRID_STEPS = (10, 25, 50, 100, 200, 500, 1000)


@dataclass(frozen=True, slots=True)
class Chart:
    # Coordinates are text, because a template would write a Czech decimal with a comma.
    line: str
    grid: list[tuple[int, str]]  # A rating and its height.
    end_height: str
    lowest: int
    highest: int
    matches: int


def chart_of(ratings: list[int]) -> Chart:
    """The chart of a rating, from its start through each match."""
    values = [FIRST_RATING, *ratings]
    lowest, highest = min(values), max(values)
    step = next((step for step in _GRID_STEPS if highest - lowest <= 4 * step), _GRID_STEPS[-1])
    bottom = step * math.floor(lowest / step)
    top = max(step * math.ceil(highest / step), bottom + step)

    def height(rating: int) -> str:
        return f"{100 * (top - rating) / (top - bottom):.1f}"

    last = len(ratings)
    stride = math.ceil(last / MAX_POINTS)
    shown = sorted({*range(0, last, stride), last, values.index(lowest), values.index(highest)})
    return Chart(
        line=" ".join(f"{100 * index / last:.2f},{height(values[index])}" for index in shown),
        grid=[(rating, height(rating)) for rating in range(bottom, top + 1, step)],
        end_height=height(values[-1]),
        lowest=lowest,
        highest=highest,
        matches=last,
    )
