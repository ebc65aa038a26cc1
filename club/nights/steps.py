"""What a night is waiting for. Pure. Housekeeping, the steward, the phones and the wall all ask."""

from enum import StrEnum, auto
from typing import Protocol


class Step(StrEnum):
    OVER = auto()
    FORGOTTEN = auto()  # It ends by itself.
    LEFT_OPEN = auto()  # Its slips may yet come, so a steward has to finish or discard it.
    PLAY = auto()
    END_ROUND = auto()
    END_NIGHT = auto()
    TOO_FEW = auto()
    TAP = auto()  # A steward starts the next round.
    BREAK = auto()  # The next round starts by itself, soon.
    START = auto()


class Facts(Protocol):
    """What `next_step` asks about a night.

    Each is read only if it matters, because most cost a query.
    """

    @property
    def is_open(self) -> bool: ...
    @property
    def stands_still(self) -> bool: ...
    @property
    def had_real_cards(self) -> bool: ...
    @property
    def playing(self) -> bool: ...
    @property
    def tables_playing(self) -> int: ...
    @property
    def rounds_remain(self) -> bool: ...
    @property
    def final_is_next(self) -> bool: ...
    @property
    def next_players(self) -> int: ...
    @property
    def automatic(self) -> bool: ...
    @property
    def places_in_doubt(self) -> bool: ...
    @property
    def paused(self) -> bool: ...
    @property
    def rested(self) -> bool: ...


def next_step(night: Facts) -> Step:
    if not night.is_open:
        return Step.OVER
    if night.stands_still:
        return Step.LEFT_OPEN if night.had_real_cards else Step.FORGOTTEN
    if night.playing:
        return Step.PLAY if night.tables_playing else Step.END_ROUND
    if not (night.rounds_remain or night.final_is_next):
        return Step.END_NIGHT
    if night.next_players < 2:
        return Step.TOO_FEW
    if not night.automatic or night.paused or (night.final_is_next and night.places_in_doubt):
        return Step.TAP
    return Step.START if night.rested else Step.BREAK
