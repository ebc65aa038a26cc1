from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from game.models import GAME_CHOICES, Clock, Match
from game.signals import club_rules

SIZES = [(size, str(size)) for size in (2, 3, 4)]
LEVELS = [
    ("easy", pgettext_lazy("computer player's level", "Easy")),
    ("normal", pgettext_lazy("computer player's level", "Normal")),
    ("strong", pgettext_lazy("computer player's level", "Strong")),
]
WRONG_SIZE = _("A table has 2, 3 or 4 chairs.")
WRONG_LEVEL = _("A computer player is easy, normal or strong.")


def _choice(label: Any, choices: Any, error: Any, initial: Any, *, required: bool) -> forms.Field:
    """Radio buttons whose value has the type of `initial`, which also stands in for no answer."""
    return forms.TypedChoiceField(
        label=label,
        label_suffix="",
        choices=choices,
        coerce=lambda text: type(initial)(text),
        initial=initial,
        empty_value=initial,
        required=required,
        error_messages={"required": error, "invalid_choice": error},
        widget=forms.RadioSelect(attrs={"class": "segmented"}),
    )


class GameForm(forms.Form):
    """Without an answer, `game` is the club's."""

    game = _choice(_("Game"), GAME_CHOICES, _("There is no such game."), "", required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["game"] = game = self.fields.pop("game")  # Last, as the rarest choice.
        game.initial = game.empty_value = club_rules().key  # type: ignore[attr-defined]


class TableForm(GameForm):
    seats = _choice(_("Players"), SIZES, WRONG_SIZE, 3, required=True)
    kind = _choice(
        _("Kind of match"),
        [(kind.value, kind.label) for kind in (Match.Kind.RATED, Match.Kind.FRIENDLY)],
        _("A table is either rated or friendly."),
        Match.Kind.RATED.value,
        required=False,
    )
    clock = _choice(
        _("Time for a turn"),
        Clock.choices,
        _("The clock is 90 seconds, 20 seconds or none."),
        Clock.STANDARD.value,
        required=False,
    )


class PracticeForm(GameForm):
    level = _choice(_("Level"), LEVELS, WRONG_LEVEL, "easy", required=False)
    seats = _choice(_("Players, you included"), SIZES, WRONG_SIZE, 2, required=False)


class BotForm(forms.Form):
    level = _choice(_("Level"), LEVELS, WRONG_LEVEL, "normal", required=False)


class KeepForm(forms.Form):
    name = forms.CharField(
        max_length=200, error_messages={"required": _("Type the name of a member.")}
    )


class ClearForm(forms.Form):
    chair = forms.IntegerField()
    player = forms.IntegerField(required=False)


class ChallengeForm(forms.Form):
    player = forms.IntegerField(
        error_messages=dict.fromkeys(("required", "invalid"), _("Choose a member to challenge."))
    )
