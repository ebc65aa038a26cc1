"""The log stores codes, and words them for whoever reads it."""

from enum import Enum
from functools import cache

from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext


class LogWording(Enum):
    """An app lists what it logs in a subclass, in its `logged.py`.

    A member's name is the stored code, so it never changes and is never removed. Its value is the
    wording, which may change freely as long as it asks for no new placeholder.
    """


def wording_of(code: str) -> str:
    """The code's translated wording. One that this release does not know is shown as it is."""
    return gettext(_declared().get(code, code))


@cache
def _declared() -> dict[str, str]:
    autodiscover_modules("logged")
    return {each.name: each.value for app in LogWording.__subclasses__() for each in app}
