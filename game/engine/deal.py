"""Who gets which cards."""

import random
from collections import Counter
from dataclasses import dataclass

from game.engine.cards import DECK, Card, in_order
from game.engine.games import PEPAN_DURAK, Rules

# Cards for each seat, any trump card included.
SHARES = {2: (16, 16), 3: (11, 11, 10), 4: (8, 8, 8, 8)}


@dataclass(frozen=True, slots=True)
class Deal:
    """The cards as dealt for one game. Raises ValueError unless they are a whole, fair deck."""

    hands: tuple[tuple[Card, ...], ...]
    trumps: tuple[Card, ...]  # Each seat's face-down card. Empty in a game that has none.
    rules: Rules = PEPAN_DURAK

    def __post_init__(self) -> None:
        players = len(self.hands)
        _check_players(players)
        face_down = int(self.rules.has_trump_cards)
        if len(self.trumps) != (needed := players * face_down):
            raise ValueError(f"{players} hands need {needed} trumps, not {len(self.trumps)}")
        sizes = [len(hand) for hand in self.hands]
        wanted = [share - face_down for share in SHARES[players]]
        if sizes != wanted:
            raise ValueError(f"wrong hand sizes: {sizes}, but {players} players hold {wanted}")
        counts = Counter(card for hand in (*self.hands, self.trumps) for card in hand)
        for card, count in counts.items():
            if count > 1:
                raise ValueError(f"the card {card} is dealt twice")

    def __repr__(self) -> str:
        # No cards, so that a log line or traceback cannot show a hand.
        return f"<Deal for {len(self.hands)}>"


def shuffle(players: int, rng: random.Random, rules: Rules = PEPAN_DURAK) -> Deal:
    """Deal the whole deck. Real matches pass `random.SystemRandom()`."""
    _check_players(players)
    deck = iter(rng.sample(DECK, len(DECK)))
    shares = [[next(deck) for _ in range(share)] for share in SHARES[players]]
    trumps = tuple(share.pop(0) for share in shares if rules.has_trump_cards)
    return Deal(tuple(map(in_order, shares)), trumps, rules)


def _check_players(players: int) -> None:
    if players not in SHARES:
        raise ValueError(f"a game has 2 to 4 hands, not {players}")
