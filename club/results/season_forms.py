from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from club.members.forms import Form
from club.nights.days import DayField
from club.nights.models import Night
from club.standings.models import Season

USUAL_BEST_NIGHTS = 10
MOST_BEST_NIGHTS = 366


class _SeasonForm(Form):
    name = forms.CharField(label=_("Name of the season"), max_length=40)
    counts = forms.ChoiceField(
        label=_("What counts"),
        choices=[("nights", _("Club nights")), ("matches", _("All rated matches"))],
        required=False,
        widget=forms.RadioSelect({"class": "segmented"}),
    )
    best_nights = forms.IntegerField(
        label=_("How many of each player’s best nights count"),
        help_text=_("The others are dropped, so missing a night does not spoil a season."),
        min_value=1,
        max_value=MOST_BEST_NIGHTS,
        initial=USUAL_BEST_NIGHTS,
        required=False,
    )

    def clean_best_nights(self) -> int | None:
        number: int | None = self.cleaned_data["best_nights"]
        if self.cleaned_data.get("counts") != "nights":
            return None
        if number is None:
            raise forms.ValidationError(self.fields["best_nights"].error_messages["required"])
        return number

    def nights_to_count(self) -> int | None:
        return self.cleaned_data.get("best_nights")

    def _suggest(self, best_nights: int | None) -> None:
        self.fields["counts"].initial = "nights" if best_nights else "matches"
        self.fields["best_nights"].initial = best_nights or USUAL_BEST_NIGHTS


class StartSeasonForm(_SeasonForm):
    since = DayField(
        label=_("First day"), help_text=_("Leave it empty to start today."), required=False
    )

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        name = gettext("Season %(year)s") % {"year": timezone.localdate().year}
        if not Season.objects.filter(name=name).exists():
            self.fields["name"].initial = name
        if league := Season.objects.exclude(best_nights=None).first():
            self._suggest(league.best_nights)
        else:
            self._suggest(USUAL_BEST_NIGHTS if Night.objects.exists() else None)


class ChangeSeasonForm(_SeasonForm):
    first_day = DayField(label=_("First day"))
    last_day = DayField(label=_("Last day"))

    def __init__(self, season: Season, data: Any) -> None:
        days = {"first_day": season.first_day, "last_day": season.last_day}
        super().__init__(data, initial={"name": season.name, **days})
        self._suggest(season.best_nights)
        for unchangeable in ("counts", "best_nights") if season.last_day else ("last_day",):
            del self.fields[unchangeable]
