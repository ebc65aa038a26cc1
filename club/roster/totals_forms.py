"""The forms for a past night's totals, and for an earlier season's table."""

from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from club.members.forms import Form
from club.members.names import tidy_name
from club.nights import days
from club.nights.days import DayField
from club.nights.models import Night
from club.results.change import Change
from club.results.fields import SeasonField
from club.results.matches import season_on
from club.results.totals import SaveEarlierSeason, SaveTotals
from club.roster.pasted import Answer
from club.roster.totals import Totals
from club.standings.models import EarlierPlace, Season
from game.runtime.refusing import showing_refusal

FIRST_YEAR = 1800


class TotalsForm(Form):
    if_new: tuple[Answer, ...]

    text = forms.CharField(
        label=_("Names with points, or with places"),
        help_text=_("Paste the rows from your spreadsheet, or type one player on each line."),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false"}),
    )

    def change(self, totals: Totals) -> Change:
        raise NotImplementedError

    def address(self, change: Any) -> str:
        """The address of the page that shows what the change has saved."""
        raise NotImplementedError


class PastNightForm(TotalsForm):
    if_new = Answer.MEMBER, Answer.GUEST
    field_order = ["day", "name"]

    day = DayField(label=_("Date"))
    name = forms.CharField(label=_("Name of the night (optional)"), max_length=60, required=False)

    def __init__(self, data: Any, night: Night | None) -> None:
        self._night, initial = night, {}
        if night:
            rows = night.totals.values_list("place", "player__username", "points")
            initial = {"day": night.day, "name": night.name, "text": _as_text(rows)}
        super().__init__(data, initial=initial)
        if night or data:  # A new night's follows from its date, and comes with the preview.
            SeasonField.offer(self, night.season_id if night else None)
            self.order_fields(["day", "season"])

    def clean_day(self) -> Any:
        with showing_refusal(self, "day"):
            days.require_usable(day := self.cleaned_data["day"])
        return day

    def clean(self) -> None:
        """A new date suggests its season, unless the night is stored already."""
        day = self.cleaned_data.get("day")
        if day and not self.errors and not self._night and self.data.get("shown_day") != str(day):
            self.cleaned_data["season"] = season = season_on(day)
            self.data = {**self.data, "season": season.pk if season else ""}

    @property
    def night(self) -> Night:
        """The night as the preview speaks of it."""
        return Night(season=self.cleaned_data.get("season"), rated=False)

    def change(self, totals: Totals) -> SaveTotals:
        values, night = self.cleaned_data, self._night
        season: Season | None = values.get("season")
        name, night_id = tidy_name(values["name"]), night.pk if night else None
        return SaveTotals(values["day"], name, season, totals.rounds, totals.finishers(), night_id)

    def address(self, change: SaveTotals) -> str:
        return change.night.get_absolute_url()


class EarlierSeasonForm(TotalsForm):
    if_new = (Answer.NAME_ONLY,)
    field_order = ["year", "title"]

    year = forms.IntegerField(label=_("Year"), min_value=FIRST_YEAR)
    title = forms.CharField(
        label=_("Competition"),
        help_text=_("Only if the year had more than one."),
        max_length=40,
        required=False,
    )

    def __init__(self, data: Any, row: EarlierPlace | None) -> None:
        self._row, initial = row, {}
        if row:
            rows = [(each.rank, each.holder, each.points) for each in row.table()]
            initial = {"year": row.year, "title": row.title, "text": _as_text(rows)}
        super().__init__(data, initial=initial)

    def clean_year(self) -> int:
        year: int = self.cleaned_data["year"]
        if year > timezone.localdate().year:
            raise forms.ValidationError(gettext("That year has not come yet."))
        return year

    def change(self, totals: Totals) -> SaveEarlierSeason:
        year, title = self.cleaned_data["year"], tidy_name(self.cleaned_data["title"])
        return SaveEarlierSeason(
            year, title, totals.finishers(), self._row.pk if self._row else None
        )

    def address(self, change: SaveEarlierSeason) -> str:
        rows = EarlierPlace.objects.filter(year=change.year, title=change.title)
        return rows[0].get_absolute_url()


def _as_text(rows: Any) -> str:
    lines = [
        f"{place}\t{name}\t{'' if points is None else f'{points:.10g}'}"
        for place, name, points in rows
    ]
    heading = "\t".join([gettext("Place"), gettext("Name"), gettext("Points")])
    return "\n".join([heading, *map(str.rstrip, lines)])
