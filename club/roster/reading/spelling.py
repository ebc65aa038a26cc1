"""Whether a word could be spelled so in any language. A wrong code page makes words that cannot.

The rules only reject what a language never does. A word that passes in two readings is left
to the organiser.
"""

import re
import unicodedata

_ALPHABETS = {
    "Czech": "áčďéěíňóřšťúůýžäöü",  # With the umlauts of German surnames.
    "Slovak": "áäčďéíĺľňóôŕšťúýžöü",
    "Polish": "ąćęłńóśźż",
    "Hungarian": "áéíóöőúüű",
    "Croatian": "čćđšž",
    "Romanian": "ăâîşţșț",
    "German": "äöüßé",
    "French and Dutch": "àâæçéèêëîïôœùûüÿ",
    "Spanish": "áéíñóúü",
    "Catalan": "àçéèíïòóúü",
    "Portuguese": "áâãàçéêíóôõúü",
    "Italian": "àèéìòóù",
    "Scandinavian": "åæøäöéü",
    "Icelandic": "áðéíóúýþæö",
    "Estonian": "äöõüšž",
    "Turkish": "âçğıîöşûü",
}
_VOWEL = "aeiouyáàâãäåăąæéèêëěęíìîïóòôõöőøœúùûüůűýÿ"
_NEVER = re.compile(
    "|".join(
        [
            # Czech letters, read as Western ones.
            f"è[{_VOWEL}k]|[eé]è",
            f"[{_VOWEL}]ø|[{_VOWEL}].*ø(?:[aiou]|e.)",
            "[ìò][^s]|[aeiou]ì|[aeo]ò|[^o]ù.",
            f"(?<![{_VOWEL}])ï",
            # Western letters, read as Central European ones.
            f"(?<![{_VOWEL}kh])[řňńćđ](?![{_VOWEL}])|[řň]r|^[kh]ř(?![{_VOWEL}tbm])",
            f"(?<![{_VOWEL}rl])č(?![{_VOWEL}rlmt])|ń[{_VOWEL}]|ăo",
            f"^[ĺŕ]|[ĺŕ]$|[{_VOWEL}][ĺŕ]|[ĺŕ][{_VOWEL}]|(?<![bdfmnptv])ě",
            # Other code pages, read as either.
            f"[{_VOWEL}](?<!i)[ąę]|(?<![{_VOWEL}])[šźż][hgs]|^ß|^[^{_VOWEL}rl]{{3,}}$",
            f"[^{_VOWEL}][źż](?![{_VOWEL}])|[àáâãäåæèéêëìíîïòóôõöùúû]{{3}}",
            # The ß and á of DOS, and the ö and š of a Mac, read as either.
            f"oá|auá|eiá|[eo]ä$|\xa0|^[^{_VOWEL}]*(?:[^{_VOWEL}r]|chr)š[^{_VOWEL}]",
        ]
    )
)
# Letters, and whatever else is not ASCII, a space, a dash or an apostrophe.
# A no-break space before a small letter counts too, because its byte is the á of DOS.
_WORD = re.compile(r"(?:[A-Za-z]|[^\x00-\x7f\s–—’´]|\xa0(?=[a-z]))+")
_OPENING, _CLOSING = "„“‚‘«»\xa0", "“”‘«»…"
_HOME_ALPHABETS = [set(_ALPHABETS[language]) for language in ("Czech", "German")]
_MIXED_SCRIPTS = re.compile(
    "[A-Z][\u0250-\u07ff]|[\u0250-\u07ff][A-Z]|[a-z][\u0370-\u07ff]|[\u0370-\u07ff][a-z]"
)
_LONGEST = 60  # The rules take quadratic time in a word's length.


def odd_words(text: str) -> set[str]:
    words = {
        word.lstrip(_OPENING).rstrip(_CLOSING)[:_LONGEST]
        for word in set(_WORD.findall(text))
        if not word.isascii()
    }
    return {word for word in words if len(word) > 1 and _is_odd(word)}


def is_czech_or_german(text: str) -> bool:
    accented = {sign for sign in set(text.lower()) if not sign.isascii()}
    return any(accented <= alphabet for alphabet in _HOME_ALPHABETS) and not odd_words(text)


def _is_odd(word: str) -> bool:
    lower = word.lower()
    foreign = {letter for letter in lower if not letter.isascii()}
    if not foreign:
        return False
    has_small_letters = any(letter.islower() and letter != "ß" for letter in word)
    if has_small_letters and any(each.isupper() and not each.isascii() for each in word[1:]):
        return True
    return bool(_NEVER.search(lower)) or not any(
        foreign <= set(alphabet) for alphabet in _ALPHABETS.values()
    )


def misread_utf8(name: str) -> str | None:
    """What the name was, if it is UTF-8 that an earlier program opened in a Windows code page."""
    if name.isascii():
        return None
    for code_page in ("cp1252", "cp1250"):
        try:
            original = name.encode(code_page).decode()
        except UnicodeError:
            continue
        if odd_words(name) and not mixes_scripts(original):
            return original
    return None


def mixes_scripts(text: str) -> bool:
    """Whether a Latin letter touches a foreign sign, as when VÍŠEK is taken for UTF-8."""
    return bool(_MIXED_SCRIPTS.search(unicodedata.normalize("NFC", text)))
