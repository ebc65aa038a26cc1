"""Form fields for a player and for a season."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from club.members.models import Player
from club.standings.models import Season


class NamedPlayerField(forms.CharField):
    """A name, in which accents may be left out as long as only one player fits."""

    widget = forms.TextInput({"data-names": True, "autocomplete": "off"})

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=200, **options)

    def clean(self, value: Any) -> Player | None:
        name = super().clean(value)
        if not name:
            return None
        player = Player.objects.meant(name)
        if player is None:
            raise ValidationError(gettext("Nobody has that name. Choose one from the list."))
        return player


class SeasonField(forms.ModelChoiceField):  # type: ignore[type-arg]  # Not generic at run time.
    @classmethod
    def offer(cls, form: forms.BaseForm, chosen: int | None) -> None:
        """Add a `season` field, if the club has any season."""
        if Season.objects.exists():
            form.fields["season"] = cls(
                Season.objects.all(),
                label=_("Counts for"),
                empty_label=_("No season"),
                initial=chosen,
                required=False,
            )

    @staticmethod
    def chosen(form: forms.BaseForm, otherwise: Season | None) -> Season | None:
        """A page that was opened before the first season began has no such field."""
        if "season" in form.fields and "season" in form.data:
            season: Season | None = form.cleaned_data["season"]
            return season
        return otherwise
