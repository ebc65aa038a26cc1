"""The figures of a Review, from playouts in which everyone plays like a decent club member.

Each public function is one small step, run in a thinking process, so nothing here imports Django.
"""

import math
import random
import statistics
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from game.bots.bits import BIT, Play, mask_of, move_of, play_of, suit_mask
from game.bots.guesses import any_positions
from game.bots.playout import Position, play_out, score
from game.bots.policies import habits_for, slipping
from game.bots.search import plays_to_search
from game.engine import Move, Rules, State, View

MEMBER_SLIPS = 0.1
CHANCE_PLAYOUTS = 400
SEARCH_PLAYOUTS = 1000
CHECK_DEALS = 500
# A move is marked only if it costs this much even after the noise is taken off.
LEAST_COST = 0.05
NOISE_STANDARD_ERRORS = 3


class Cost(NamedTuple):
    """The finishing score that a move gave away."""

    mean: float
    standard_error: float

    @property
    def beyond_noise(self) -> bool:
        return self.mean - NOISE_STANDARD_ERRORS * self.standard_error >= LEAST_COST


def chances(state: State, seed: str) -> list[float]:
    """Each seat's expected finishing score, from how the cards really lay."""
    seats = range(len(state.places))
    if state.over:
        return [round(_shared_score(state.places, seat), 3) for seat in seats]
    start, members = position_of(state), _Members(state.rules, seed)
    endings = [members.finish(start) for _ in range(CHANCE_PLAYOUTS)]
    return [
        round(statistics.fmean(_shared_score(places, seat) for places in endings), 3)
        for seat in seats
    ]


def best_move(view: View, seed: str) -> Move:
    """The candidate that does best in deals that fit the View, by successive halving."""
    members = _Members(view.rules, seed)
    deals = any_positions(view, members.rng)
    field = list(plays_to_search(view))
    totals = dict.fromkeys(field, 0.0)
    rounds = math.ceil(math.log2(len(field)))
    for _ in range(rounds):
        for deal in islice(deals, SEARCH_PLAYOUTS // rounds // len(field)):
            for play in field:
                totals[play] += members.score_after(deal, [play])
        field.sort(key=totals.__getitem__, reverse=True)
        del field[(len(field) + 1) // 2 :]
    return move_of(field[0], leading=not view.pile)


def cost(view: View, played: Move, better: Move, seed: str, deals: int = CHECK_DEALS) -> Cost:
    """Compare two moves on the same deals.

    The seed must differ from the one that chose `better`: the best of many noisy figures is too
    high, and only fresh deals are free of that luck.
    """
    members = _Members(view.rules, seed)
    lines = [[play_of(played)]]
    if played.gets_trump and not better.gets_trump:
        # It keeps the turn, so the better move could still have followed it.
        lines.append([play_of(played), play_of(better)])
    losses: list[list[float]] = [[] for _ in lines]
    for deal in islice(any_positions(view, members.rng), deals):
        best = members.score_after(deal, [play_of(better)])
        for line, lost in zip(lines, losses, strict=True):
            lost.append(best - members.score_after(deal, line))
    return min(
        Cost(statistics.fmean(lost), statistics.stdev(lost) / math.sqrt(deals)) for lost in losses
    )


def position_of(state: State) -> Position:
    face_down = [BIT[card] if card else 0 for card in state.face_down]
    return Position(
        cards=[mask_of(hand) + card for hand, card in zip(state.hands, face_down, strict=True)],
        face_down=face_down,
        trumps=list(map(suit_mask, state.trump_suits)),
        places=list(state.places),
        pile=[BIT[card] for card in state.pile],
        turn=state.turn or 0,
        turns_played=state.turns_played,
        rules=state.rules,
    )


class _Members:
    def __init__(self, rules: Rules, seed: str) -> None:
        habits = habits_for(rules)
        self.rng = random.Random(seed)
        self._policy = slipping(habits.patient, MEMBER_SLIPS, self.rng, habits.candidates)

    def finish(self, start: Position) -> list[int | None]:
        position = start.copy()
        play_out(position, [self._policy] * len(start.places))
        return position.places

    def score_after(self, start: Position, line: Sequence[Play]) -> float:
        """The score of the seat on turn, in one playout that it begins with these plays."""
        usual, position = self._policy, start.copy()
        plays: Iterator[Play] = iter(line)
        policies = [usual] * len(start.places)
        policies[start.turn] = lambda *seen: next(plays, None) or usual(*seen)
        play_out(position, policies, start.turn)
        return _shared_score(position.places, start.turn)


def _shared_score(places: Sequence[int | None], seat: int) -> float:
    """Those who share a place get the mean score of the places that they cover."""
    sharers = places.count(places[seat])
    return score(places[seat], len(places)) - (sharers - 1) / 2 / (len(places) - 1)
