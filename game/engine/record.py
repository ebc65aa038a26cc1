"""A game written down: the deal and the moves."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from game.engine.cards import Card, parse_card
from game.engine.deal import Deal
from game.engine.games import GAMES, PEPAN_DURAK, Rules, parse_rules
from game.engine.moves import parse_move
from game.engine.refusal import IllegalMove
from game.engine.rules import play
from game.engine.state import State, start

# Format 1 names no rules, and is Pepan Durak. Its readers refuse format 2, which names them.
FORMATS = (1, 2)


class BrokenRecord(ValueError):
    """Input that is not a Record. The message names the cause."""


class RefusedRecord(ValueError):
    """A Record whose move number `index`, counted from 0, is illegal."""

    def __init__(self, index: int, refusal: IllegalMove) -> None:
        super().__init__(index, refusal)
        self.index = index
        self.refusal = refusal

    def __str__(self) -> str:
        return f"move {self.index + 1} is refused: {self.refusal}"


@dataclass(frozen=True, slots=True)
class Record:
    players: tuple[str, ...]
    deal: Deal
    moves: tuple[str, ...]

    @property
    def rules(self) -> Rules:
        return self.deal.rules

    @classmethod
    def from_json(cls, data: object) -> "Record":
        """Read a decoded JSON object, ignoring unknown keys. Raises BrokenRecord."""
        if not isinstance(data, dict):
            raise BrokenRecord("a Record must be a JSON object")
        rules = _rules(data)
        hands = _required(data, "hands")
        if not isinstance(hands, list):
            raise BrokenRecord('"hands" must be a list with one hand for each seat')
        try:
            deal = Deal(
                hands=tuple(_cards(hand, "hands") for hand in hands),
                trumps=_cards(_required(data, "trumps"), "trumps") if rules.has_trump_cards else (),
                rules=rules,
            )
        except ValueError as error:
            raise BrokenRecord(str(error)) from None
        players = _texts(data.get("players", [f"Seat {n}" for n in range(len(hands))]), "players")
        if len(players) != len(hands):
            raise BrokenRecord(f"there are {len(players)} players but {len(hands)} hands")
        return cls(players, deal, _texts(_required(data, "moves"), "moves"))

    def to_json(self) -> dict[str, Any]:
        version = self.rules.record_format
        return {
            "format": version,
            **({"rules": self.rules.key} if version > 1 else {}),
            "players": list(self.players),
            "hands": [list(hand) for hand in self.deal.hands],
            **({"trumps": list(self.deal.trumps)} if self.deal.trumps else {}),
            "moves": list(self.moves),
        }

    def positions(self) -> Iterator[State]:
        """The opening position, then the one after each move. Raises RefusedRecord."""
        state = start(self.deal)
        yield state
        for index, text in enumerate(self.moves):
            try:
                state = play(state, parse_move(text))
            except IllegalMove as refusal:
                raise RefusedRecord(index, refusal) from None
            yield state

    def final_position(self) -> State:
        """The position after the last move. Raises RefusedRecord."""
        *_, last = self.positions()
        return last


def _rules(data: dict[str, object]) -> Rules:
    version = _required(data, "format")
    if isinstance(version, bool) or version not in (*FORMATS, *map(str, FORMATS)):
        raise BrokenRecord(f"unknown format {version!r:.20}; this version reads 1 and 2")
    if version in (1, "1"):
        named = GAMES.get(str(data.get("rules")).lower(), PEPAN_DURAK)
        if named.record_format != 1:
            raise BrokenRecord(f"a Record of {named.name} has format {named.record_format}, not 1")
        return PEPAN_DURAK
    name = _required(data, "rules")
    try:
        return parse_rules(str(name))
    except ValueError as error:
        raise BrokenRecord(str(error)) from None


def _required(data: dict[str, object], key: str) -> object:
    if key not in data:
        raise BrokenRecord(f'the key "{key}" is missing')
    return data[key]


def _texts(value: object, key: str) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise BrokenRecord(f'"{key}" needs a list of strings')
    return tuple(value)


def _cards(value: object, key: str) -> tuple[Card, ...]:
    return tuple(parse_card(text) for text in _texts(value, key))
