"""The baseline player, and the stand-in that plays for someone who is away."""

import random

from game.engine import REVEAL, SUITS, TAKE, Action, Card, Move, View

STAND_IN_RANDOMNESS = 0.2


def baseline_move(view: View) -> Move:
    """Play the cheapest cards possible; when there are none, get a trump, or else take."""
    trump = view.trump_suit

    def cost(card: Card) -> tuple[bool, int, int]:
        return card.suit == trump, card.strength, SUITS.index(card.suit)

    plays = [move for move in view.legal if move.cards]
    if plays:
        return min(plays, key=lambda move: [cost(card) for card in move.cards])
    if suits := [card.suit for card in view.beaters_if_declared]:
        return Move(Action.DECLARE, suit=max(SUITS, key=suits.count))
    return REVEAL if REVEAL in view.legal else TAKE


def stand_in_move(view: View, rng: random.Random) -> Move:
    """Mostly the baseline, but any legal move can come, so that none proves what the hand holds."""
    if rng.random() >= STAND_IN_RANDOMNESS:
        return baseline_move(view)
    # The action is drawn first: among hundreds of ways to beat, `take` would hardly ever come.
    action: Action = rng.choice(sorted({move.action for move in view.legal}))
    return rng.choice([move for move in view.legal if move.action is action])
