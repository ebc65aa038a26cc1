"""The forms for a single match's players and places."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from club.members.forms import Form
from club.nights.days import DayField
from club.results.fields import NamedPlayerField, SeasonField
from club.results.matches import CorrectMatch, day_of
from club.standings import tally
from game.models import Match, Seat


class ResultForm(Form):
    """The players and places of one match."""

    ROWS = range(1, 5)

    def __init__(self, data: Any, seats: Sequence[Seat] = (), **options: Any) -> None:
        super().__init__(data, **options)
        for row in self.ROWS:
            seat = seats[row - 1] if row <= len(seats) else None
            self.fields[f"player_{row}"] = NamedPlayerField(
                label=gettext("Player %(number)s") % {"number": row},
                initial=seat and seat.name,
                required=False,
            )
            self.fields[f"place_{row}"] = forms.TypedChoiceField(
                label=gettext("Place"),
                choices=[(place, place) for place in self.ROWS],
                coerce=int,
                initial=seat.place if seat else row,
                required=False,
                widget=forms.RadioSelect({"class": "segmented"}),
            )

    def clean(self) -> None:
        players = [self.cleaned_data.get(f"player_{row}") for row in self.ROWS]
        if self.errors:
            return
        if len(named := [player for player in players if player]) < 2:
            raise ValidationError(gettext("Enter two to four players."))
        if len(set(named)) < len(named):
            raise ValidationError(gettext("A player can have only one place."))

    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"player_{row}"], self[f"place_{row}"]) for row in self.ROWS]

    def finishing(self) -> dict[int, int]:
        values = self.cleaned_data
        filled = [row for row in self.ROWS if values[f"player_{row}"]]
        return {values[f"player_{row}"].pk: values[f"place_{row}"] or row for row in filled}


class NewResultForm(ResultForm):
    day = DayField(
        label=_("Played on"),
        help_text=_("Leave it empty for a match that has just ended."),
        required=False,
    )


class CorrectionForm(ResultForm):
    """A night's deal keeps the night's day and season."""

    def __init__(self, data: Any, match: Match, in_a_night: bool) -> None:
        super().__init__(
            data, list(match.seats.select_related("player").order_by("place", "number"))
        )
        self._match = match
        if not in_a_night:
            self.fields["day"] = DayField(
                label=_("Played on"), initial=day_of(match), required=False
            )
            SeasonField.offer(self, tally.seasons_of([match.pk]).get(match.pk))

    def change(self) -> CorrectMatch:
        values = self.cleaned_data
        return CorrectMatch(
            self._match.pk,
            self.finishing(),
            values.get("day"),
            values.get("season"),
            chooses_season="season" in self.data and "season" in self.changed_data,
        )
