"""Which passwords may be chosen. Members need none, and stewards and admins a strong one."""

from functools import cache
from typing import NamedTuple

from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import CommonPasswordValidator
from django.utils.translation import gettext as _

from club.members.names import plain_key
from game.runtime.refused import Refused

MIN_LENGTH = 8
MIN_STRONG_LENGTH = 10
MAX_LENGTH = 200
_MIN_DIFFERENT_CHARACTERS = 5


class NewPassword(NamedTuple):
    """A password that is hashed already, so that no transaction makes moves wait for that."""

    hashed: str
    weak: bool


def new_password(text: str, name: str, *, strong: bool) -> NewPassword:
    """Check and hash a password, or raise Refused with what it lacks."""
    weakness = _weakness(text, name)
    if strong and weakness:
        raise Refused("weak_password", weakness)
    if not MIN_LENGTH <= len(text) <= MAX_LENGTH:
        raise Refused(
            "password_length",
            _("A password needs between %(least)d and %(most)d characters.")
            % {"least": MIN_LENGTH, "most": MAX_LENGTH},
        )
    if _is_common(text):
        raise Refused("common_password", _too_easy())
    return NewPassword(make_password(text), weak=bool(weakness))


def _weakness(text: str, name: str) -> str | None:
    if len(text) < MIN_STRONG_LENGTH:
        return _("Stewards and admins need a password of at least %(least)d characters.") % {
            "least": MIN_STRONG_LENGTH
        }
    letters = _letters(text)
    if (
        text.isdigit()
        or len(set(text)) < _MIN_DIFFERENT_CHARACTERS
        or (letters and letters == _letters(name))
        or _is_common(text)
    ):
        return _too_easy()
    return None


def _too_easy() -> str:
    return _("That password is too easy to guess. Try a few unrelated words.")


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, plain_key(text)))


def _is_common(text: str) -> bool:
    return text.lower().strip() in _common_passwords()


@cache
def _common_passwords() -> set[str]:
    return CommonPasswordValidator().passwords
