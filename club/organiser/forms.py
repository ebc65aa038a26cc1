from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from club.members.forms import Form, name_field
from club.members.models import Player
from club.nights import days
from club.nights.days import DayField
from club.site.models import Club
from game.models import GAME_CHOICES


@cache
def _zone_names() -> list[str]:
    return sorted(zone for zone in available_timezones() if "/" in zone or zone == "UTC")


def _time_zones() -> list[tuple[str, str]]:
    zones = [(zone, zone.replace("_", " ")) for zone in _zone_names()]
    return [
        ("", gettext("The same as the laptop: %(zone)s") % {"zone": settings.TIME_ZONE}),
        *zones,
    ]


def _club_field(name: str, **options: Any) -> Any:
    return Club._meta.get_field(name).formfield(**options)  # type: ignore[union-attr]


class PlayerNameForm(Form):
    username = name_field()
    # Someone else's name: the browser must not offer the organiser's own.
    username.widget.attrs["autocomplete"] = "off"


class AddPersonForm(PlayerNameForm):
    membership = forms.ChoiceField(
        label=_("Status"),
        choices=Player.Membership.choices,
        initial=Player.Membership.MEMBER,
        required=False,
        widget=forms.RadioSelect({"class": "segmented"}),
    )

    def clean_membership(self) -> str:
        return self.cleaned_data["membership"] or Player.Membership.MEMBER


class NoteForm(Form):
    note = forms.CharField(
        label=_("Private note"),
        help_text=_("Only admins see it. This person can read it in their own data."),
        max_length=500,
        required=False,
        widget=forms.Textarea({"rows": 2}),
    )


class RoleForm(Form):
    role = forms.TypedChoiceField(
        label=_("Role"),
        choices=Player.Role.choices,
        coerce=Player.Role,
        widget=forms.RadioSelect({"class": "segmented"}),
        help_text=_("A steward runs nights and helps members. An admin can do everything."),
    )


class AnnouncementForm(Form):
    announcement = _club_field(
        "announcement",
        help_text=_("It appears on every screen."),
        error_messages={"required": _("Write the announcement first.")},
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Only the button that says so ends the running one.
        self.fields["announcement"].required = "end" not in self.data
        self.fields["announcement"].widget.attrs["autofocus"] = self.is_bound  # To show its error.


class SettingsForm(Form):
    name = _club_field("name")
    rules_key = forms.ChoiceField(
        label=_("The club’s game"),
        choices=GAME_CHOICES,
        required=False,
        widget=forms.RadioSelect({"class": "segmented"}),
        help_text=_(
            "Rated tables, challenges and nights play it, from the next match. An open night "
            "keeps its game. Ratings carry on."
        ),
    )
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=_time_zones, required=False)
    joining_open = _club_field("joining_open")
    club_code = _club_field("club_code", help_text=_("If set, new members must type it to join."))
    known_cards = _club_field(
        "known_cards",
        help_text=_(
            "Players, spectators and the wall see which cards each player has picked up or "
            "revealed. Switch it off if your club prizes memory. It applies from the next deal. "
            "Practice and replays always show them."
        ),
    )
    wifi_name = _club_field("wifi_name", help_text=_("For the poster."))
    wifi_password = _club_field("wifi_password")

    def clean_rules_key(self) -> str:
        return str(self.cleaned_data["rules_key"] or self.initial["rules_key"])


class ReportForm(Form):
    first = DayField(label=_("First day"))
    last = DayField(label=_("Last day"))

    def clean(self) -> None:
        first, last = (self.cleaned_data.get(name) for name in ("first", "last"))
        if first and last and last < first:
            raise ValidationError(gettext("The last day cannot be before the first."))
        if first and last and not (days.EARLIEST_YEAR <= first.year <= last.year < 3000):
            raise ValidationError(gettext("Check the years of these days."))
