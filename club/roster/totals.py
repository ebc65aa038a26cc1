"""A pasted table of totals, as it would be stored: each person's place and points."""

import hashlib
from collections.abc import Mapping, Sequence
from functools import cached_property
from statistics import fmean
from typing import Any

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


class Totals:
    """The pasted rows, read by the preview's `answers`.

    What those leave open is guessed, and shown.
    """

    def __init__(self, text: str, answers: Mapping[str, Any], if_new: Sequence[Answer]) -> None:
        self.list, self._answers = read_list(text, answers, if_new), answers
        self._figures = Figures(self.list.sheet, [each.row for each in self.list.included])
        self.places_column = self._chosen("places", self._figures.likely_places())
        self.points_column = self._chosen("points", self._figures.likely_points())

    @property
    def columns(self) -> list[tuple[int, str]]:
        return [
            (each, _("The numbers before the names") if each == NUMBERING else self._label(each))
            for each in self._figures.columns
        ]

    @cached_property
    def points(self) -> list[float] | None:
        """Each person's points, if there are any.

        Raises Unreadable, as does whatever needs them.
        """
        if self.points_column in (None, NUMBERING) or not self.list.included:
            return None
        return self._figures.points(self.points_column or 0)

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
        return rounds if fits and rounds <= MAX_ROUNDS else 0

    @cached_property
    def rows(self) -> list[tuple[Person, int, float | None, float]]:
        """Each person, their place, their points and their score in a league."""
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

    def _label(self, column: int) -> str:
        return f"{column_label(self.list.sheet, column)}: {self._figures.rows[0].cell(column)} …"

    def _chosen(self, field: str, likely: int | None) -> int | None:
        if (asked := self._answers.get(field)) == NONE:
            return None
        return next((each for each in self._figures.columns if str(each) == asked), likely)
