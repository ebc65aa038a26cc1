"""The three levels of computer player."""

import random

from game.bots.bits import move_of
from game.bots.guesses import any_positions
from game.bots.playout import Policy, next_seats
from game.bots.policies import habits_for, slipping
from game.bots.search import Budget, best_play
from game.engine import Move, View

LEVELS = ("easy", "normal", "strong")
THINK_SECONDS = 0.25
USUAL_BUDGET = Budget(seconds=THINK_SECONDS)
EASY_SLIPS = 0.25


def choose(level: str, view: View, rng: random.Random, budget: Budget = USUAL_BUDGET) -> Move:
    """The move of the View's seat, which must be on turn. Only `strong` uses the budget."""
    if level not in LEVELS:
        raise ValueError(f"unknown level {level!r}; the levels are {', '.join(LEVELS)}")
    if not view.legal:
        raise ValueError("this seat is not on turn")
    if level == "strong":
        return move_of(best_play(view, rng, budget), leading=not view.pile)
    habits = habits_for(view.rules)
    if level == "normal":
        return _follow(habits.sensible, view, rng)
    # A beginner plays low cards with no plan, and now and then wastes a high one or takes too soon.
    return _follow(slipping(habits.cheapest, EASY_SLIPS, rng, habits.candidates), view, rng)


def _follow(policy: Policy, view: View, rng: random.Random) -> Move:
    guess = next(any_positions(view, rng))
    seat = guess.turn
    play = policy(
        guess.cards[seat] - guess.face_down[seat],
        guess.trumps[seat],
        guess.pile[-1] if guess.pile else 0,
        guess.cards[next_seats(guess.places)[seat]],
    )
    return move_of(play, leading=not view.pile)
