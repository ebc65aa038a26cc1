"""The rating's arithmetic: what one match does to its players' figures."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from game.engine import durak, winner

FIRST_RATING = 1500
ESTABLISHED_AFTER = 10


class Method(NamedTuple):
    """The rating's numbers. Stored figures depend on them, so a change needs a rebuild."""

    model: BradleyTerryFull
    rating_per_mu: float


def method_with(beta: float, tau: float, rating_per_mu: float) -> Method:
    """A rating method.

    Beta is the luck in a match, and tau how far a player's skill may drift in one.
    """
    # The library's own gamma keeps everybody uncertain for too long, so ratings never settle.
    return Method(BradleyTerryFull(beta=beta, tau=tau, gamma=lambda *_: 1.0), rating_per_mu)


METHOD = method_with(beta=25, tau=0.6, rating_per_mu=5)  # Chosen by benchmarks/ratings.
# By its gaps: how often the higher rated of two finishes ahead. That benchmark checks it.
AHEAD_IN_100 = {50: 57, 100: 64, 200: 80}


class Figures(NamedTuple):
    """The columns of a Standing. The defaults are a new player's."""

    mu: float = METHOD.model.mu
    sigma: float = METHOD.model.sigma
    rating: int = FIRST_RATING
    change: int = 0
    matches: int = 0
    wins: int = 0
    duraks: int = 0


NEWCOMER = Figures()


def after_match(
    before: Sequence[Figures], places: Sequence[int], method: Method = METHOD
) -> list[Figures]:
    """Each seat's new figures. Live results and rebuilds both come through here."""
    model = method.model
    teams = [[model.rating(figures.mu, figures.sigma)] for figures in before]
    rated = model.rate(teams, ranks=list(places))
    first, last = winner(places), durak(places)
    after = []
    for seat, (old, [new]) in enumerate(zip(before, rated, strict=True)):
        rating = round(FIRST_RATING + method.rating_per_mu * (new.mu - NEWCOMER.mu))
        after.append(
            Figures(
                mu=new.mu,
                sigma=new.sigma,
                rating=rating,
                change=rating - old.rating,
                matches=old.matches + 1,
                wins=old.wins + (seat == first),
                duraks=old.duraks + (seat == last),
            )
        )
    return after
