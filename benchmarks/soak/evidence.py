"""What the viewers of one match sent and were told, and how that squares with the database.

What a viewer may know is worked out here from the deal and the moves, with no use of a View.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from game.engine import DECK, Deal, State, parse_move, play, start

Frame = dict[str, Any]

_CARDS = {spelling.lower(): str(card) for card in DECK for spelling in (card, card.name)}
_CARD_LIKE = re.compile(rf"(?<![a-z0-9])(?:{'|'.join(_CARDS)})(?![a-z0-9])")


class StoredMove(NamedTuple):
    text: str
    by: str


def cards_in(frame: Frame) -> set[str]:
    """Every card in any key or value, by its code or its name, in any letter case."""
    return {_CARDS[token] for token in _CARD_LIKE.findall("\n".join(_texts(frame)).lower())}


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in (*value, *value.values()) if isinstance(value, dict) else value:
            yield from _texts(part)


class Evidence:
    def __init__(self, match_id: int, deal: Deal) -> None:
        self.match_id, self.deal = match_id, deal
        self.acknowledged = 0  # The highest version that anyone was sent.
        self._shown: defaultdict[int, set[str]] = defaultdict(set)
        self._sent: set[tuple[int, int | None, str]] = set()
        self._first_seen: dict[tuple[int | None, str], int] = {}

    def note_sent(self, seat: int, move: str, version: int) -> None:
        # A resignation is accepted at any version.
        self._sent.add(
            (seat, None, f"resign {seat}") if move == "resign" else (seat, version, move)
        )

    def note_frame(self, seat: int | None, frame: Frame, version: int) -> None:
        """Record a frame.

        `version` is that of the latest state on the socket, this frame included.
        """
        for card in cards_in(frame):
            self._first_seen[seat, card] = min(version, self._first_seen.get((seat, card), version))
        if frame["type"] == "state":
            self.acknowledged = max(self.acknowledged, version)
            for number, entry in enumerate(frame["history"], 1):
                self._shown[number].add(entry["move"])

    def replay(self, stored: Sequence[StoredMove]) -> State:
        state = start(self.deal)
        for move in stored:
            state = play(state, parse_move(move.text))
        return state

    def lost_moves(self, stored: Sequence[StoredMove]) -> Iterator[str]:
        for number, texts in self._shown.items():
            kept = stored[number - 1].text if number <= len(stored) else "nothing"
            for text in texts - {kept}:
                yield f"Match {self.match_id}: move {number} was shown as {text}; {kept} is stored."
        for version, event in enumerate(self.replay(stored).history):
            text, by = stored[version]
            if by == "person" and not {(event.seat, v, text) for v in (version, None)} & self._sent:
                yield f"Match {self.match_id}: nobody sent {text} as move {version + 1}."

    def leaks(self, stored: Sequence[StoredMove]) -> Iterator[str]:
        """The cards that a viewer was shown, other than their own and those played or revealed."""
        public_from: dict[str, int] = {}
        for version, event in enumerate(self.replay(stored).history, 1):
            verb, *cards = stored[version - 1].text.split()
            for card in [self.deal.trumps[event.seat]] if verb == "reveal" else cards:
                public_from.setdefault(card, version)
        for (seat, card), version in self._first_seen.items():
            own = seat is not None and card in self.deal.hands[seat]
            if not own and version < public_from.get(card, version + 1):
                viewer = "a spectator" if seat is None else f"seat {seat}"
                yield f"Match {self.match_id}: {viewer} was sent {card} at version {version}."
