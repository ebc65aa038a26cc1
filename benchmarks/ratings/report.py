"""The tables of figures, and the verdict on each target."""

import math
from collections.abc import Iterator, Mapping
from statistics import fmean, stdev

from benchmarks import markdown
from benchmarks.ratings.clubs import SPREADS, Case
from benchmarks.ratings.scoring import COIN, Score
from club.standings.figures import AHEAD_IN_100

Scores = Mapping[Case, Score]

PAGE_IS_TRUE_WITHIN = 3  # In 100.


def tables(scores: Scores) -> list[str]:
    return [
        markdown.table(
            "Rank correlation (rating / mean points), and log loss",
            ["Spread", "Tables", "Case", "After 40 rounds", "At the end", "Log loss"],
            (_row(case, score) for case, score in scores.items()),
        ),
        markdown.table(
            "The improver's final rank, which should be 1",
            ["Spread", "Rating", "Mean points"],
            (
                [case.spread]
                + [f"{fmean(o.improver):.1f}" for o in (score.order, score.mean_points)]
                for case, score in scores.items()
                if case.kind == "improver"
            ),
        ),
        markdown.table(
            "How often the higher rated finished ahead, in % (and of how many pairs)",
            ["Gap", "The page says", "All", *SPREADS],
            (_gap_row(scores, gap) for gap in AHEAD_IN_100),
        ),
    ]


def verdicts(scores: Scores) -> Iterator[tuple[str, bool]]:
    for case, score in scores.items():
        name = ", ".join(case)
        yield f"{name}: beats a coin", fmean(score.log_losses) < COIN
    for gap, said in AHEAD_IN_100.items():
        seen = _outcomes(scores, gap)
        holds = bool(seen) and abs(100 * fmean(seen) - said) <= PAGE_IS_TRUE_WITHIN
        yield f"a gap of {gap} means what the page says", holds


def _row(case: Case, score: Score) -> list[str]:
    orders = score.order, score.mean_points
    error = stdev(score.log_losses) / math.sqrt(len(score.log_losses))
    return [
        *case,
        " / ".join(f"{fmean(order.early):.2f}" for order in orders),
        " / ".join(f"{fmean(order.final):.2f}" for order in orders),
        f"{fmean(score.log_losses):.4f} ± {error:.4f}",
    ]


def _gap_row(scores: Scores, gap: int) -> list[str]:
    samples = [
        _outcomes(scores, gap),
        *(_outcomes(scores, gap, spread) for spread in SPREADS),
    ]
    shares = (f"{100 * fmean(each):.1f} ({len(each)})" if each else "–" for each in samples)
    return [str(gap), str(AHEAD_IN_100[gap]), *shares]


def _outcomes(scores: Scores, gap: int, spread: str | None = None) -> list[float]:
    chosen = (score for case, score in scores.items() if spread in (None, case.spread))
    return [ahead for score in chosen for ahead in score.outcomes[gap]]
