"""Which encoding a text file is in."""

import codecs
from collections.abc import Callable
from contextlib import suppress

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from club.roster.reading.outcomes import Ambiguous, Option, Reading, Unreadable, sample_of
from club.roster.reading.spelling import is_czech_or_german, mixes_scripts, odd_words

_WINDOWS = ("windows-1250", "windows-1252")
# Only the first two are ever picked without asking.
_CODE_PAGES = {
    "windows-1250": gettext_lazy("Central European (Windows)"),
    "windows-1252": gettext_lazy("Western European (Windows)"),
    "iso-8859-2": gettext_lazy("Central European (ISO)"),
    "cp852": gettext_lazy("Central European (DOS)"),
    "cp850": gettext_lazy("Western European (DOS)"),
    "mac-latin2": gettext_lazy("Central European (Mac)"),
    "mac-roman": gettext_lazy("Western European (Mac)"),
    "windows-1251": gettext_lazy("Cyrillic (Windows)"),
}
_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)

Reader = Callable[[str], Reading]


def read_text(data: bytes, chosen: str, read: Reader) -> Reading:
    """Decode and `read`. A byte-order mark outranks a choice, because it cannot be mistaken."""
    marked = next((name for mark, name in _MARKS if data.startswith(mark)), "")
    if encoding := marked or chosen or _unmarked_utf16(data):
        return _read_as(data, encoding, read)
    text = _decoded(data, "utf-8")
    if text is None:
        _refuse_a_mixture(data)
        return _read_code_page(data, read)
    if mixes_scripts(text):
        central = _decoded(data, "windows-1250")
        if central and not odd_words(central):
            return _read_as(data, "windows-1250", read)
        if _czech_or_german_in(data):
            return _read_code_page(data, read)
    return _read_as(data, "utf-8", read)


def _read_code_page(data: bytes, read: Reader) -> Reading:
    oddness = {
        name: len(odd_words(text))
        for name in _WINDOWS
        if (text := _decoded(data, name)) is not None
    }
    likeliest = [name for name in oddness if oddness[name] == min(oddness.values())]
    readings = [_read_as(data, name, read) for name in likeliest]
    if not readings or _looks_wrong(data, readings[0]):
        raise Ambiguous(
            _(
                "The file does not say how its accents are encoded, and some names look wrong in "
                "both Windows-1250 and Windows-1252. Choose the reading that is right, or save "
                "the file as “CSV UTF-8” or xlsx."
            ),
            "encoding",
            _options(data, list(_CODE_PAGES), read),
        )
    for one, other in zip(readings[0].names, readings[-1].names, strict=False):
        if one != other:
            raise Ambiguous(
                _(
                    "The file does not say how its accents are encoded. Line %(line)d reads "
                    "“%(central)s” in Windows-1250 and “%(western)s” in Windows-1252. Choose the "
                    "reading that is right, or save the file as “CSV UTF-8” or xlsx."
                )
                % {"line": one.line, "central": one.text[:40], "western": other.text[:40]},
                "encoding",
                _options(data, likeliest + _czech_or_german_in(data), read),
            )
    return readings[0]


def _looks_wrong(data: bytes, reading: Reading) -> bool:
    # Tidying has made spaces of no-break spaces, which give a DOS file away.
    names = "\n".join(reading.texts)
    odd = odd_words(data.decode(reading.encoding))
    if odd_words(names) or any(
        word.replace("\xa0", " ") in names for word in odd if "\xa0" in word
    ):
        return True
    # Bartoç could be a name, but not beside a reading that gives Bartoš.
    fitting = _czech_or_german_in(data)
    return bool(fitting) and not names.isascii() and set(fitting).isdisjoint(_WINDOWS)


def _czech_or_german_in(data: bytes) -> list[str]:
    """The code pages in which it is one of the two."""
    return [
        name for name in _CODE_PAGES if (text := _decoded(data, name)) and is_czech_or_german(text)
    ]


def _options(data: bytes, encodings: list[str], read: Reader) -> list[Option]:
    """The different readings, the likeliest first, each shown by the names that set it apart."""
    readings: dict[tuple[str, ...], str] = {}
    for encoding in encodings:
        with suppress(Unreadable):
            readings.setdefault(tuple(_read_as(data, encoding, read).texts), encoding)
    if not readings:
        raise _not_text()
    undisputed = set.intersection(*map(set, readings))
    return [
        Option(
            readings[names],
            str(_CODE_PAGES[readings[names]]),
            sample_of([name for name in names if name not in undisputed] or list(names)),
        )
        for names in sorted(readings, key=lambda names: _unlikeliness(" ".join(names)))
    ]


def _unlikeliness(text: str) -> tuple[int, bool]:
    return len(odd_words(text)), not is_czech_or_german(text)


def _read_as(data: bytes, encoding: str, read: Reader) -> Reading:
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise Unreadable(
            _("Line %(line)d is not valid %(encoding)s. Save the file as “CSV UTF-8” or xlsx.")
            % {"line": data.count(b"\n", 0, error.start) + 1, "encoding": encoding}
        ) from None
    except (LookupError, ValueError):
        raise Unreadable(
            _("There is no encoding called “%(encoding)s”.") % {"encoding": encoding[:40]}
        ) from None
    text = text.rstrip("\0\x1a")  # Padding, and the end-of-file mark of old programs.
    if "\0" in text:
        raise _not_text()
    reading = read(text.replace("\ufeff", ""))
    reading.encoding = encoding
    return reading


def _decoded(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None


def _unmarked_utf16(data: bytes) -> str:
    """Its spaces, commas and line ends have a zero byte, always on the same side."""
    data = data.rstrip(b"\0")
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) <= max(4 * min(even, odd), len(data) // 50):
        if even or odd:
            raise _not_text()
        return ""
    return "utf-16-le" if odd > even else "utf-16-be"


def _refuse_a_mixture(data: bytes) -> None:
    """Two lists pasted together: no single reading is right for both."""
    for number, line in enumerate(data.splitlines(), 1):
        text = None if line.isascii() else _decoded(line, "utf-8")
        if text and not mixes_scripts(text):
            raise Unreadable(
                _(
                    "The file mixes two encodings: line %(line)d is UTF-8 and others are not. "
                    "Open it, mend the names that look wrong, and save it as “CSV UTF-8” or xlsx."
                )
                % {"line": number}
            )


def _not_text() -> Unreadable:
    return Unreadable(_("This file is damaged, or is not text. Save the list as CSV or xlsx."))
