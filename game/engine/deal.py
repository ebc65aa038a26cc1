"""Who gets which cards."""

import random
from collections import Counter
from dataclasses import dataclass

from game.engine.cards import DECK, Card, in_order

# Cards for each seat, the trump card included.
SHARES = {2: (16, 16), 3: (11, 11, 10), 4: (8, 8, 8, 8)}


@dataclass(frozen=True, slots=True)
class Deal:
    """Every seat's hand and face-down trump. Raises ValueError unless it is a whole, fair deck."""

    hands: tuple[tuple[Card, ...], ...]
    trumps: tuple[Card, ...]

    def __post_init__(self) -> None:
        players = len(self.hands)
        _check_players(players)
        if len(self.trumps) != players:
            raise ValueError(f"{players} hands need {players} trumps, not {len(self.trumps)}")
        sizes = [len(hand) for hand in self.hands]
        wanted = [share - 1 for share in SHARES[players]]
        if sizes != wanted:
            raise ValueError(f"wrong hand sizes: {sizes}, but {players} players hold {wanted}")
        counts = Counter(card for hand in (*self.hands, self.trumps) for card in hand)
        for card, count in counts.items():
            if count > 1:
                raise ValueError(f"the card {card} is dealt twice")

    def __repr__(self) -> str:
        # No cards, so that a log line or traceback cannot show a hand.
        return f"<Deal for {len(self.hands)}>"


def shuffle(players: int, rng: random.Random) -> Deal:
    """Deal the whole deck. Real matches pass `random.SystemRandom()`."""
    _check_players(players)
    deck = iter(rng.sample(DECK, len(DECK)))
    shares = [[next(deck) for _ in range(share)] for share in SHARES[players]]
    return Deal(
        hands=tuple(in_order(share[1:]) for share in shares),
        trumps=tuple(share[0] for share in shares),
    )


def _check_players(players: int) -> None:
    if players not in SHARES:
        raise ValueError(f"a game has 2 to 4 hands, not {players}")
