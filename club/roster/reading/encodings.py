"""Decoding a text file, and the code pages between which chardet cannot decide."""

import re
from contextlib import suppress

from django.utils.translation import gettext as _

from club.members.names import typed_key
from club.roster.reading.cells import Unreadable
from game.runtime.encoding import CODE_PAGES

# These are offered where they fit, but never taken unasked.
_RARE_CODE_PAGES = ("cp1254", "cp1257", "cp866", "koi8-r")
# A rival is ruled out below this share of the first choice's confidence. With more, short lists
# are misread unasked, and with less, ordinary ones are asked about. docs/roster.md has figures.
_RULED_OUT_BELOW = 0.7
# Nearly all files come from Windows, so it takes more to rule that out for ISO, DOS or Mac.
_WINDOWS, _WINDOWS_RULED_OUT_BELOW = ("cp1250", "cp1252", "cp1251"), 0.1
_MOST_WORDS = 20_000  # More than the longest list has.
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+")
# What an ISO code page makes of the letters that it lacks.
_CONTROL_CODE = re.compile(r"[\x80-\x9f]")
# By chance, VÍŠEK in Windows-1250 is valid UTF-8, but with a foreign sign among Latin letters.
_FOREIGN_SIGN = r"[\u0250-\u1dff\u3000-\ud7ff]"
_BY_CHANCE = re.compile(rf"[A-Za-z]{_FOREIGN_SIGN}|{_FOREIGN_SIGN}[A-Za-z]")


def decoded(data: bytes, encoding: str) -> str:
    """The text, or Unreadable with the cause."""
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        raise Unreadable(
            _("Line %(line)d is not valid %(encoding)s. Save the file as “CSV UTF-8” or xlsx.")
            % {"line": data.count(b"\n", 0, error.start) + 1, "encoding": encoding}
        ) from None
    except (LookupError, ValueError):
        raise Unreadable(
            _("There is no encoding called “%(encoding)s”.") % {"encoding": encoding[:40]}
        ) from None


def rival_code_pages(data: bytes, first_choice: str) -> list[str]:
    """The code pages that spell some words differently, and that chardet does not rule out.

    It is asked about those words alone. Its figures for a whole file mostly tell the language, so
    one Czech name among German ones would not count.
    """
    words = [word for word in dict.fromkeys(_WORD.findall(data)) if not word.isascii()]
    del words[_MOST_WORDS:]
    rivals = []
    for rival in (*CODE_PAGES, *_RARE_CODE_PAGES):
        with suppress(UnicodeDecodeError):
            disputed = [word for word in words if word.decode(rival) != word.decode(first_choice)]
            sample = b" %b " % b" ".join(disputed)
            if not disputed or _CONTROL_CODE.search(sample.decode(rival)):
                continue
            is_favoured = rival in _WINDOWS and first_choice not in _WINDOWS
            share = _WINDOWS_RULED_OUT_BELOW if is_favoured else _RULED_OUT_BELOW
            confidence = _confidences(sample, (first_choice, rival))
            if confidence.get(rival, 0) >= share * confidence.get(first_choice, 0):
                rivals.append(rival)
    return rivals


def has_a_foreign_sign(text: str) -> bool:
    """Whether a Latin letter has a loose accent or another script's letter beside it."""
    return bool(_BY_CHANCE.search(typed_key(text)))


def as_utf8(data: bytes) -> str:
    """The text, if it has accents that were saved as UTF-8. Otherwise blank."""
    with suppress(UnicodeDecodeError):
        if not data.isascii() and not has_a_foreign_sign(text := data.decode()):
            return text
    return ""


def refuse_mixed_encodings(data: bytes) -> None:
    """Refuse a file in a code page that has a line in UTF-8: no one encoding reads it rightly."""
    for number, line in enumerate(data.splitlines(), 1):
        if as_utf8(line):
            raise Unreadable(
                _(
                    "The file mixes two encodings: line %(line)d is UTF-8 and others are not. "
                    "Open it, mend the names that look wrong, and save it as “CSV UTF-8” or xlsx."
                )
                % {"line": number}
            )


def _confidences(sample: bytes, code_pages: tuple[str, ...]) -> dict[str | None, float]:
    import chardet  # Only now: it would add to the server's start-up time and memory.

    ranking = chardet.detect_all(
        sample,
        ignore_threshold=True,
        include_encodings=code_pages,
        no_match_encoding=None,
        compat_names=False,
    )
    return {each["encoding"]: each["confidence"] for each in ranking}
