"""Which names are allowed, and which count as the same."""

import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MAX_NAME_LENGTH = 30


def tidy_name(text: str) -> str:
    """The name as it is shown: composed letters and single, ordinary spaces."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def name_key(text: str) -> str:
    """Equal for names that differ only in letter case, spacing or Unicode normal form."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    return " ".join(unicodedata.normalize("NFKC", folded).split())


def checked_name(text: str) -> str:
    """The tidied name, or a ValidationError that names the cause."""
    name = tidy_name(text)
    if not name:
        raise ValidationError(_("Enter a name."))
    if len(name) > MAX_NAME_LENGTH:
        raise ValidationError(
            _("A name may have at most %(limit)d characters.") % {"limit": MAX_NAME_LENGTH}
        )
    if not name.isprintable():
        raise ValidationError(_("A name may not contain invisible characters."))
    return name
