"""A pasted table of totals, as it would be stored: each person's place and points."""

import hashlib
from collections.abc import Mapping, Sequence
from functools import cached_property
from statistics import fmean
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from club.nights.models import MAX_ROUNDS
from club.results.totals import Finisher
from club.roster.options import column_label
from club.roster.pasted import Answer, Person, read_list
from club.roster.reading.figures import NUMBERING, Figures
from club.scoring.night import rows_from_totals
from club.scoring.points import AVERAGE, POINTS_FOR_A_WIN
from game.matches.entered import places_from

NONE = "none"


class Choice(NamedTuple):
    field: str
    label: str
    options: list[tuple[str, str]]
    taken: str
    is_guess: bool  # It is sent back blank, so that other rows or columns get a fresh one.


class Totals:
    """The pasted rows, read by the preview's `answers`.

    What those leave open is guessed and shown if it is plain, and otherwise asked.
    """

    def __init__(self, text: str, answers: Mapping[str, Any], if_new: Sequence[Answer]) -> None:
        self.list, self._answers = read_list(text, answers, if_new), answers
        whole = Figures(self.list.sheet, [each.row for each in self.list.included])
        self._columns = whole.columns
        likely = whole.likely_places(self._chosen("points"))
        self.places_column = self._chosen("places", likely)
        no_points = likely if self.places_column is None else self.places_column
        self.points_column = self._chosen("points", whole.plain_points(no_points))
        blank = whole.without_a_result(self.places_column, self.points_column)
        self.absent = [each for each in self.list.included if each.row in blank]
        self.list.people = [each for each in self.list.people if each not in self.absent]
        self._figures = Figures(self.list.sheet, [each.row for each in self.list.included])

    @cached_property
    def question(self) -> str:
        """The field that has to be answered before there are any rows. Raises Unreadable."""
        unexplained = set(self._columns) - {self.places_column}
        if unexplained and self.points_column is None and not self._is_answered("points"):
            return "points"
        if self.points and not self._is_answered("places"):
            in_order = self._points_by_place()
            return "" if in_order == sorted(in_order, reverse=True) else "places"
        return ""

    def choices(self) -> list[Choice]:
        """What the preview lets the person choose about the columns."""
        columns = [(str(each), self._label(each)) for each in self._columns]
        by_points, no_points = _("By the points, or else the order"), _("No points")
        return [
            Choice(
                field,
                label,
                [(NONE, none), *columns],
                NONE if column is None else str(column),
                not self._is_answered(field),
            )
            for field, label, none, column in (
                ("places", _("Places"), by_points, self.places_column),
                ("points", _("Points"), no_points, self.points_column),
            )
            if columns
        ]

    @cached_property
    def points(self) -> list[float] | None:
        """Each person's points, if there are any.

        Raises Unreadable, as does whatever needs them.
        """
        if self.points_column is None or not self.list.included:
            return None
        return self._figures.points(self.points_column)

    @cached_property
    def places(self) -> list[int]:
        if self.places_column is not None:
            return places_from(self._figures.places(self.places_column))
        if self.points:
            return places_from([-each for each in self.points])
        return list(range(1, len(self.list.included) + 1))

    @cached_property
    def rounds(self) -> int:
        """By what a league divides the points, or 0 if it scores by place."""
        if not self.points:
            return 0
        if (asked := self._answers.get("rounds", "")) in map(str, range(MAX_ROUNDS + 1)):
            return int(asked)
        # A round gives 6 points on average. Points that no number of rounds fits are another scale.
        rounds = max(1, round(fmean(self.points) / AVERAGE))
        fits = min(self.points) >= 0 and max(self.points) <= rounds * POINTS_FOR_A_WIN
        more_is_better = (in_order := self._points_by_place())[0] >= in_order[-1]
        return rounds if fits and more_is_better and rounds <= MAX_ROUNDS else 0

    @cached_property
    def rows(self) -> list[tuple[Person, int, float | None, float]]:
        """Each person, their place, their points and their score in a league."""
        if self.question:
            return []
        people = self.list.included
        points: Sequence[float | None] = self.points or [None for _each in people]
        totals = list(zip(range(len(people)), self.places, points, strict=True))
        return [
            (people[row.player], row.rank, points[row.player], row.points_a_round)
            for row in rows_from_totals(totals, self.rounds)
        ]

    @property
    def mark(self) -> str:
        """A digest of the preview's figures, so that nothing is saved unseen."""
        shown = [(person.name, *figures) for person, *figures in self.rows]
        return hashlib.sha256(repr(shown).encode()).hexdigest()[:20]

    def finishers(self) -> list[Finisher]:
        return [Finisher(person.player(), place, points) for person, place, points, _ in self.rows]

    def _points_by_place(self) -> list[float]:
        return [each for _place, each in sorted(zip(self.places, self.points or [], strict=True))]

    def _label(self, column: int) -> str:
        if column == NUMBERING:
            return _("The numbers before the names")
        cells = (each.row.cell(column) for each in self.list.included)
        return f"{column_label(self.list.sheet, column)}: {next(filter(None, cells), '')} …"

    def _is_answered(self, field: str) -> bool:
        return self._answers.get(field) in (NONE, *map(str, self._columns))

    def _chosen(self, field: str, likely: int | None = None) -> int | None:
        if not self._is_answered(field):
            return likely
        return None if self._answers[field] == NONE else int(self._answers[field])
