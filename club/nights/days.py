"""The club's days, in the current time zone. An evening runs past midnight, so they turn at six.

They decide which matches belong together. A date that is shown or typed is the calendar's.
"""

from datetime import date, datetime, time, timedelta, tzinfo

from django import forms
from django.utils import timezone
from django.utils.translation import gettext as _

from game.runtime.refused import Refused

DAY_BEGINS = time(6)
EARLIEST_YEAR = 2000


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")


def day_of(moment: datetime) -> date:
    local = timezone.localtime(moment)
    return local.date() if local.time() >= DAY_BEGINS else local.date() - timedelta(days=1)


def today() -> date:
    return day_of(timezone.now())


def beginning_of(day: date) -> datetime:
    return at(day, DAY_BEGINS)


def at(day: date, clock: time) -> datetime:
    return datetime.combine(day, clock, timezone.get_current_timezone())


def end_of(day: date) -> datetime:
    """The moment given to a result that is entered for a day: after that day's others."""
    require_usable(day)
    return min(at(day, time(23, 59)), timezone.now())


def evening_began(zone: tzinfo) -> datetime:
    with timezone.override(zone):
        return beginning_of(today())


def require_usable(day: date) -> None:
    if day > timezone.localdate():
        raise Refused("future_day", _("That day has not come yet. Choose today or a recent day."))
    if day.year < EARLIEST_YEAR:
        raise Refused("distant_day", _("That day is too long ago. Check its year."))
