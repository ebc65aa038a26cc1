"""Clubs whose members have a known skill. Every match is dealt and played, so its luck is real.

A member is the baseline computer player, slipping in a share of its moves as `easy` does.
"""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple, cast

from game.bots.bits import BIT, mask_of
from game.bots.playout import Position, play_out
from game.bots.policies import cheapest, slipping
from game.engine import shuffle

MEMBERS = 24
# The share of moves in which the worst member slips. The best, member 0, never does.
SPREADS = {"narrow": 0.3, "middle": 0.5, "wide": 1.0}
TABLES = {"2": (2,), "3": (3,), "4": (4,), "mixed": (2, 3, 4)}
RAREST_ATTENDANCE = 0.1
IMPROVER = MEMBERS - 1
IMPROVES_FROM, IMPROVES_FOR = 100, 50  # In rounds.


class Case(NamedTuple):
    spread: str
    tables: str
    kind: str  # "even" or "uneven" attendance, or "improver".

    @property
    def rounds(self) -> int:
        return 250 if self.kind == "improver" else 100


CASES = [
    *(Case(spread, tables, "even") for spread in SPREADS for tables in TABLES),
    *(Case(spread, "mixed", kind) for kind in ("uneven", "improver") for spread in SPREADS),
]


class Result(NamedTuple):
    members: Sequence[int]
    places: Sequence[int]


def slip_rates(case: Case, round_number: int) -> list[float]:
    """How often each member slips, evenly spaced.

    The improver starts as the worst, and ends a step better than the best.
    """
    step = SPREADS[case.spread] / (MEMBERS - 1)
    if case.kind != "improver":
        return [step * member for member in range(MEMBERS)]
    learnt = min(1, max(0, round_number - IMPROVES_FROM) / IMPROVES_FOR)
    return [*(step * (member + 1) for member in range(IMPROVER)), step * MEMBERS * (1 - learnt)]


def rounds_of(case: Case, seed: int) -> Iterator[list[Result]]:
    """In each round, those who have come are seated by lot and play one match."""
    rng = random.Random(f"{' '.join(case)} {seed}")
    rarest = RAREST_ATTENDANCE if case.kind == "uneven" else 1
    attendance = [rng.uniform(rarest, 1) for _ in range(MEMBERS)]
    for number in range(1, case.rounds + 1):
        rates, size = slip_rates(case, number), rng.choice(TABLES[case.tables])
        present = [member for member in range(MEMBERS) if rng.random() < attendance[member]]
        rng.shuffle(present)
        tables = [present[at : at + size] for at in range(0, len(present) - size + 1, size)]
        yield [Result(table, play([rates[member] for member in table], rng)) for table in tables]


def play(rates: Sequence[float], rng: random.Random) -> list[int]:
    """The places in one match between seats that slip at these rates."""
    deal, size = shuffle(len(rates), rng), len(rates)
    face_down = [BIT[trump] for trump in deal.trumps]
    cards = [mask_of(hand) + trump for hand, trump in zip(deal.hands, face_down, strict=True)]
    position = Position(cards, face_down, [0] * size, [None] * size, [], turn=0, turns_played=0)
    play_out(position, [slipping(cheapest, rate, rng) for rate in rates])
    return cast(list[int], position.places)
