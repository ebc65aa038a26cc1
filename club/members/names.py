"""Which names are allowed, which count as the same, and in what order they stand."""

import re
import unicodedata
from functools import cache, lru_cache

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from game.runtime.refused import Refused
from game.wording import BOT_NAMES

MAX_NAME_LENGTH = 30
MAX_KEY_LENGTH = 255
_MAX_MARKS_ON_A_LETTER = 4

# What `str.isprintable` lets through although it draws nothing: Unicode's default-ignorable
# letters and marks (fillers, variation selectors), and the blank symbols.
_BLANK = re.compile(
    r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\ufffc"
    r"\U00013441\U00013442\U00016fe4\U0001d159\U000e0100-\U000e01ef]"
)
# Phones and word processors put these in place of the apostrophe, quote or hyphen that was typed.
_AS_TYPED = str.maketrans("’‘‚ʼʻ′`“”„‐‒–—−", "'''''''" + '"""' + "-----")
# Punctuation that people leave out, and accents that Unicode does not split from their letter.
_PLAIN = str.maketrans(
    {"'": "", '"': "", "-": " ", "ł": "l", "ø": "o", "đ": "d", "ħ": "h", "æ": "ae", "œ": "oe"}
)
# Cyrillic and Greek letters that pass for Latin ones.
_LOOK_ALIKES = str.maketrans("асеіморѕтухαεικμνορτυ", "aceimopstyxaeikmnopty")


def tidy_name(text: str) -> str:
    """The name as it is shown: composed letters and single, ordinary spaces."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def name_key(text: str) -> str:
    """Equal for names that differ only in letter case, spacing or Unicode normal form."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    # Turkish pairs I with ı and İ with i, which `casefold` does not know.
    folded = folded.replace("ı", "i").replace("i\u0307", "i")
    return " ".join(unicodedata.normalize("NFKC", folded).split())


def typed_key(text: str) -> str:
    """Like `name_key`, and also equal whichever apostrophe, quote or dash a keyboard types."""
    # Normalising would turn the acute, which Germans type for an apostrophe, into a space.
    return name_key(text.replace("´", "'")).translate(_AS_TYPED)


def plain_key(text: str) -> str:
    """The name without accents, apostrophes or hyphens.

    For sorting and searching, never for identity.

    It is stored, so a change here needs a migration.
    """
    letters = unicodedata.normalize("NFD", typed_key(text)).translate(_PLAIN)
    kept = (each for each in letters if each.isprintable() and not unicodedata.combining(each))
    return tidy_name("".join(kept))


@lru_cache(maxsize=10_000)  # Every leaderboard sorts the whole club.
def sort_key(name: str) -> tuple[str, str]:
    """The order of every list of names. `models.name_order` is the same for a query."""
    return plain_key(name), name_key(name)


def anonymous_name(player_id: int) -> str:
    return f"Anonymous {player_id}"


def checked_name(text: str) -> str:
    """The tidied name, or Refused with the cause."""
    name = tidy_name(text)
    if not name:
        raise Refused("no_name", _("Enter a name."))
    if (
        len(name) > MAX_NAME_LENGTH
        or max(len(name_key(name)), len(plain_key(name))) > MAX_KEY_LENGTH
    ):
        raise Refused(
            "name_too_long",
            _("A name may have at most %(limit)d characters.") % {"limit": MAX_NAME_LENGTH},
        )
    if any(map(_is_invisible, text)):
        raise Refused("name_invisible", _("A name may not contain invisible characters."))
    if _has_stray_marks(name):
        raise Refused("name_stray_accents", _("A name may not contain loose or piled-up accents."))
    if _is_reserved(name):
        raise Refused(
            "name_reserved",
            _("That looks like a computer player or an erased one. Choose another name."),
        )
    return name


def _is_invisible(character: str) -> bool:
    if character in "\t\r\n" or unicodedata.category(character) == "Zs":
        return False  # Tidied into a space.
    return not character.isprintable() or bool(_BLANK.match(character))


def _has_stray_marks(name: str) -> bool:
    kinds = "".join(unicodedata.category(character)[0] for character in name)
    return bool(re.search(rf"(?<![LM])M|M{{{_MAX_MARKS_ON_A_LETTER + 1}}}", kinds))


def _is_reserved(name: str) -> bool:
    outline = _outline(name)
    return bool(re.fullmatch(r"anonymous\d+", outline)) or (
        outline.rstrip("0123456789") in _computer_outlines()
    )


def _outline(name: str) -> str:
    """What is left of a name at a glance."""
    return "".join(filter(str.isalnum, plain_key(name).translate(_LOOK_ALIKES)))


@cache
def _computer_outlines() -> set[str]:
    outlines = set()
    for language in dict(settings.LANGUAGES):
        with translation.override(language):
            outlines |= {_outline(str(name)) for name in BOT_NAMES.values()}
    return outlines
