"""The two games, and the few things in which their rules differ."""

from dataclasses import dataclass

from game.engine.moves import Action


@dataclass(frozen=True, slots=True)
class Rules:
    """One game. Whatever plays or explains a game asks these fields, and never which game it is."""

    key: str  # In Records, frames, addresses and the database.
    name: str
    loser: str  # The title of whoever is last alone.
    trump_move: Action  # How a player gets a trump suit.
    takes_run_without_trump: bool  # Otherwise taking always means the whole pile.
    going_out_clears_pile: bool
    record_format: int

    @property
    def has_trump_cards(self) -> bool:
        """Whether one of each player's cards is dealt face down."""
        return self.trump_move is Action.REVEAL


PEPAN_DURAK = Rules(
    key="pepan-durak",
    name="Pepan Durak",
    loser="Durak",
    trump_move=Action.REVEAL,
    takes_run_without_trump=True,
    going_out_clears_pile=False,
    record_format=1,
)
DUDAK = Rules(
    key="dudak",
    name="Dudák",
    loser="Dudák",
    trump_move=Action.DECLARE,
    takes_run_without_trump=False,
    going_out_clears_pile=True,
    record_format=2,
)
GAMES = {rules.key: rules for rules in (PEPAN_DURAK, DUDAK)}


def parse_rules(text: str) -> Rules:
    """Read a game's key or name in any letter case. Raises ValueError for anything else."""
    for rules in GAMES.values():
        if text.strip().lower() in (rules.key, rules.name.lower()):
            return rules
    raise ValueError(f"unknown rules {text[:20]!r}; this version knows {' and '.join(GAMES)}")
