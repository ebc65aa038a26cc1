from django import forms
from django.utils.translation import gettext_lazy as _

from club.nights.models import MAX_ROUNDS, Night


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

    class Meta:
        model = Night
        fields = ["table_size", "clock_seconds", "full_rotation", "by_standing", "rated"]
        widgets = {"clock_seconds": _segmented()}
        labels = {
            "clock_seconds": _("Turn clock"),
            "full_rotation": _("Everyone starts one deal in each round"),
            "by_standing": _("Group players by standing after the first round"),
            "rated": _("Count for ratings"),
        }
        help_texts = {"full_rotation": _("Seats are not equal. Without this, a round is one deal.")}


class OpeningForm(SettingsForm):
    rounds_planned = forms.IntegerField(label=_("Rounds"), min_value=1, max_value=MAX_ROUNDS)
    playing_too = forms.BooleanField(label=_("I am playing too"), initial=True, required=False)

    field_order = ["rounds_planned", "table_size", "playing_too"]

    class Meta(SettingsForm.Meta):
        fields = [*SettingsForm.Meta.fields, "rounds_planned", "automatic"]
        labels = SettingsForm.Meta.labels | {"automatic": _("Start later rounds automatically")}
