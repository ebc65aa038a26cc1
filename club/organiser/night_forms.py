"""The forms that open a night and change its settings."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from club.members.names import tidy_name
from club.nights.models import MAX_ROUNDS, Night
from club.results.fields import SeasonField

MOST_MINUTES = 240


def _segmented() -> forms.RadioSelect:
    return forms.RadioSelect(attrs={"class": "segmented"})


class SettingsForm(forms.ModelForm):  # type: ignore[type-arg]  # Not generic at run time.
    """What can still be changed once a night is open."""

    table_size = forms.TypedChoiceField(
        label=_("Preferred table size"),
        choices=[(size, size) for size in (2, 3, 4)],
        coerce=int,
        widget=_segmented(),
    )
    final_size = forms.TypedChoiceField(
        label=_("Final for the best"),
        choices=[(0, _("No final")), *((size, size) for size in (2, 3, 4))],
        coerce=int,
        required=False,
        widget=_segmented(),
    )
    round_minutes = forms.IntegerField(
        label=_("Time limit for a round, in minutes"),
        help_text=_(
            "When it is up, the deal in progress is a table’s last. The final has no limit."
        ),
        min_value=0,
        max_value=MOST_MINUTES,
        required=False,
    )

    class Meta:
        model = Night
        fields = ["name", "table_size", "final_size", "clock_seconds", "round_minutes"]
        fields += ["full_rotation", "by_standing", "rated"]
        widgets = {"clock_seconds": _segmented()}
        labels = {
            "name": _("Name of the night (optional)"),
            "clock_seconds": _("Turn clock"),
            "full_rotation": _("Everyone starts one deal in each round"),
            "by_standing": _("Group players by standing after the first round"),
            "rated": _("Count for ratings"),
        }
        help_texts = {"full_rotation": _("Seats are not equal. Without this, a round is one deal.")}

    def __init__(self, night: Night, data: Any = None) -> None:
        super().__init__(data, instance=night, label_suffix="")
        SeasonField.offer(self, night.season_id)
        self.initial["round_minutes"] = night.round_minutes or None
        self.order_fields(["name", "season"])

    def clean_name(self) -> str:
        return tidy_name(self.cleaned_data["name"])

    def clean_round_minutes(self) -> int:
        return self.cleaned_data["round_minutes"] or 0

    def clean_final_size(self) -> int:
        return self.cleaned_data["final_size"] or 0


class OpeningForm(SettingsForm):
    rounds_planned = forms.IntegerField(label=_("Rounds"), min_value=1, max_value=MAX_ROUNDS)
    playing_too = forms.BooleanField(label=_("I am playing too"), initial=True, required=False)

    field_order = ["rounds_planned", "table_size", "final_size", "real_cards", "playing_too"]
    usual = ["name", "season", *field_order]  # The others are folded away.

    class Meta(SettingsForm.Meta):
        fields = [*SettingsForm.Meta.fields, "rounds_planned", "real_cards", "automatic"]
        labels = SettingsForm.Meta.labels | {
            "real_cards": _("Real cards at every table"),
            "automatic": _("Start later rounds automatically"),
        }
