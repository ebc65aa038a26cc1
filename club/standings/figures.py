"""The arithmetic: what one match does to its players' figures."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from game.engine import durak, winner

FIRST_RATING = 1500
# Makes a gap mean what it does in chess: 200 ahead finishes ahead about three times in four.
RATING_PER_MU = 30
ESTABLISHED_AFTER = 10
# Divides evenly among one, two or three opponents, also in halves for a shared place.
POINTS_FOR_A_WIN = 12

_model = BradleyTerryFull()


class Figures(NamedTuple):
    """The columns of a Standing. The defaults are those of a new player."""

    mu: float = _model.mu
    sigma: float = _model.sigma
    rating: int = FIRST_RATING
    change: int = 0
    matches: int = 0
    wins: int = 0
    duraks: int = 0
    points: int = 0


NEWCOMER = Figures()


def after_match(before: Sequence[Figures], places: Sequence[int]) -> list[Figures]:
    """Each seat's new figures. Live results and rebuilds both come through here."""
    teams = [[_model.rating(figures.mu, figures.sigma)] for figures in before]
    rated = _model.rate(teams, ranks=list(places))
    first, last = winner(places), durak(places)
    after = []
    for seat, (old, [new]) in enumerate(zip(before, rated, strict=True)):
        rating = round(FIRST_RATING + RATING_PER_MU * (new.mu - _model.mu))
        after.append(
            Figures(
                mu=new.mu,
                sigma=new.sigma,
                rating=rating,
                change=rating - old.rating,
                matches=old.matches + 1,
                wins=old.wins + (seat == first),
                duraks=old.duraks + (seat == last),
                points=old.points + points_for(places[seat], places),
            )
        )
    return after


def points_for(place: int, places: Sequence[int]) -> int:
    """A win's points times the share of opponents left behind. A shared place counts half."""
    halves = 2 * sum(other > place for other in places) + places.count(place) - 1
    return POINTS_FOR_A_WIN * halves // (2 * (len(places) - 1))
