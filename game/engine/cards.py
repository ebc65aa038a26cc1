"""The 32 German-suited cards."""

from collections.abc import Iterable

SUITS = ("A", "L", "H", "B")
RANKS = ("7", "8", "9", "10", "U", "O", "K", "A")
SUIT_NAMES = {"A": "acorns", "L": "leaves", "H": "hearts", "B": "bells"}
_RANK_NAMES = {"U": "Unter", "O": "Ober", "K": "King", "A": "Ace"}


class Card(str):
    """A card, equal to its text form: the suit, then the rank (`H7`, `L10`, `BU`)."""

    __slots__ = ()

    @property
    def suit(self) -> str:
        return self[0]

    @property
    def rank(self) -> str:
        return self[1:]

    @property
    def strength(self) -> int:
        """The rank as a number: 0 for a 7, up to 7 for an Ace."""
        return _POSITION[self] % len(RANKS)

    @property
    def name(self) -> str:
        """The English name, such as "King of hearts"."""
        return f"{_RANK_NAMES.get(self.rank, self.rank)} of {SUIT_NAMES[self.suit]}"

    def beats(self, top: "Card", trump: str | None) -> bool:
        """Whether this beats `top` for a player whose trump suit is `trump`."""
        if self[0] == top[0]:
            return _POSITION[self] > _POSITION[top]
        return self[0] == trump


DECK = tuple(Card(suit + rank) for suit in SUITS for rank in RANKS)
_POSITION: dict[str, int] = {card: position for position, card in enumerate(DECK)}


def parse_card(text: str) -> Card:
    """Read a card in any letter case. Raises ValueError for anything else."""
    position = _POSITION.get(text.strip().upper())
    if position is None:
        raise ValueError(f"{text[:20]!r} is not a card; cards are written like H7, L10 or BU")
    return DECK[position]


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """Sort by suit (acorns, leaves, hearts, bells), then from low to high."""
    return tuple(sorted(cards, key=_POSITION.__getitem__))
