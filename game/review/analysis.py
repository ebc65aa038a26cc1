"""Reviewing a Record, position by position. The same Record always gets the same Review."""

from collections import Counter
from collections.abc import Callable, Container, Iterator
from enum import Enum, auto
from itertools import islice
from typing import Any, NamedTuple, TypedDict

from game.engine import Action, Move, Record, State, View, parse_move, view_of
from game.review.estimates import LEAST_COST, best_move, chances, cost

# Calls a function with arguments, here or in another process.
Run = Callable[..., Any]


class Mistake(TypedDict):
    index: int
    seat: int
    played: str
    better: str
    cost: float


class Verdict(Enum):
    """How another try at a marked move compares."""

    BEST = auto()
    AS_GOOD = auto()
    STILL_TO_MOVE = auto()
    BETTER = auto()
    SAME_MOVE = auto()
    NO_BETTER = auto()
    WORSE = auto()


class Finding(NamedTuple):
    """The chances in one position, and the mistake made there, if any."""

    chances: list[float]
    mistake: Mistake | None


def findings(
    record: Record, run: Run, first: int = 0, by_stand_in: Container[int] = ()
) -> Iterator[Finding]:
    """One Finding for each position, from number `first` on. A stand-in's moves are not judged."""
    for index, state in islice(enumerate(record.positions()), first, None):
        is_judged = index < len(record.moves) and index not in by_stand_in
        yield Finding(
            run(chances, state, f"chances {index}"),
            judge(state, record.moves[index], index, run) if is_judged else None,
        )


def costliest(mistakes: list[Mistake], players: int) -> list[Mistake]:
    """The few worst of each seat, in the order of play."""
    allowed = 3 if players == 2 else 2
    marked: Counter[int] = Counter()
    kept = []
    for mistake in sorted(mistakes, key=lambda mistake: -mistake["cost"]):
        marked[mistake["seat"]] += 1
        if marked[mistake["seat"]] <= allowed:
            kept.append(mistake)
    return sorted(kept, key=lambda mistake: mistake["index"])


def judge(state: State, text: str, index: int, run: Run) -> Mistake | None:
    """The mistake, if this move was one. Only the mover's View goes into the verdict."""
    played, view = parse_move(text), view_of(state, state.turn)
    if view.seat is None or played.action is Action.RESIGN or len(view.legal) == 1:
        return None
    better = run(best_move, view, f"search {index}")
    if better == played:
        return None
    lost = run(cost, view, played, better, f"check {index}")
    if not lost.beyond_noise:
        return None
    return Mistake(
        index=index,
        seat=view.seat,
        played=str(played),
        better=str(better),
        cost=round(lost.mean, 3),
    )


def compare(view: View, tried: Move, mistake: Mistake) -> tuple[Verdict, float]:
    """The verdict on a try, and its cost on the same deals that gave the mistake's."""
    if str(tried) == mistake["better"]:
        return Verdict.BEST, 0.0
    if str(tried) == mistake["played"]:
        return Verdict.SAME_MOVE, mistake["cost"]
    better = parse_move(mistake["better"])
    lost = cost(view, tried, better, f"check {mistake['index']}").mean
    if lost < LEAST_COST / 2:
        # The cost of getting a trump assumes the best move after it, which has yet to be found.
        is_unfinished = tried.gets_trump and not better.gets_trump
        verdict = Verdict.STILL_TO_MOVE if is_unfinished else Verdict.AS_GOOD
    elif abs(lost - mistake["cost"]) < LEAST_COST:
        verdict = Verdict.NO_BETTER
    else:
        verdict = Verdict.BETTER if lost < mistake["cost"] else Verdict.WORSE
    return verdict, round(max(lost, 0.0), 3)
