"""The forms on a night's own page."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from club.members.forms import Form
from club.members.models import Player
from club.members.names import tidy_name
from club.nights.days import DayField
from club.nights.models import Chair, Night
from club.results.adjustments import Adjust
from club.results.fields import NamedPlayerField, SeasonField
from club.results.nights import DescribeNight, has_movable_day
from club.results.wrong_person import MendWrongPerson

MOST_ADJUSTED = 99


class DescriptionForm(Form):
    name = forms.CharField(label=_("Name of the night (optional)"), max_length=60, required=False)

    def __init__(self, night: Night, data: Any = None) -> None:
        super().__init__(data, initial={"name": night.name})
        self._night = night
        if has_movable_day(night):
            self.fields["day"] = DayField(label=_("Date"), initial=night.day, required=False)
        SeasonField.offer(self, night.season_id)

    def change(self) -> DescribeNight:
        night, values = self._night, self.cleaned_data
        name = tidy_name(values["name"]) if "name" in self.data else night.name
        season = SeasonField.chosen(self, night.season)
        return DescribeNight(night.pk, name, season, values.get("day"))


class WrongPersonForm(Form):
    wrong = forms.ModelChoiceField(Player.objects.none(), label=_("Ticked by mistake"))
    right = NamedPlayerField(label=_("Who really played"))
    round = forms.TypedChoiceField(label=_("In which round"), coerce=int, required=False)

    def __init__(self, night: Night, data: Any = None) -> None:
        super().__init__(data)
        self._night = night
        fields: Any = self.fields
        seated = Chair.objects.filter(table__round__night=night, table__real_cards=True)
        fields["wrong"].queryset = Player.objects.filter(pk__in=seated.values("player")).by_name()
        rounds = [(each.number, str(each)) for each in night.rounds.all()]
        fields["round"].choices = [("", _("The whole night")), *rounds]

    def change(self) -> MendWrongPerson:
        wrong, right, number = (self.cleaned_data[name] for name in ("wrong", "right", "round"))
        return MendWrongPerson(self._night.pk, wrong, right, number or None)


class AdjustmentForm(Form):
    player = forms.ModelChoiceField(Player.objects.none(), label=_("Player"))
    points = forms.IntegerField(
        label=_("Plus or minus points"),
        help_text=_("They change the night’s points, not those of its final."),
        min_value=-MOST_ADJUSTED,
        max_value=MOST_ADJUSTED,
        required=False,
    )
    reason = forms.CharField(label=_("Reason"), help_text=_("Everyone sees it."), max_length=80)

    def __init__(self, night: Night, data: Any = None) -> None:
        super().__init__(data)
        self._night = night
        field: Any = self.fields["player"]
        field.queryset = Player.objects.filter(pk__in=night.attendances.values("player")).by_name()

    def clean_points(self) -> int | None:
        if "disqualify" in self.data:
            return None
        if not (points := self.cleaned_data["points"]):
            raise forms.ValidationError(self.fields["points"].error_messages["required"])
        return int(points)

    def change(self) -> Adjust:
        player, points, reason = (self.cleaned_data[name] for name in self.fields)
        return Adjust(self._night.pk, player, points, tidy_name(reason))
