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
        ]
    )
)
# Letters, and whatever else is not ASCII, a space, a dash or an apostrophe.
_WORD = re.compile(r"(?:[A-Za-z]|[^\x00-\x7f\s–—’´])+")
_QUOTES = "„“”‚‘«»…"
_LONGEST = 60  # The rules take quadratic time in a word's length.


def odd_words(text: str) -> set[str]:
    words = {
        word.strip(_QUOTES)[:_LONGEST] for word in set(_WORD.findall(text)) if not word.isascii()
    }
    return {word for word in words if len(word) > 1 and _is_odd(word)}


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
    """Whether a Latin capital touches a foreign sign, as when VÍŠEK is taken for UTF-8."""
    stray = "[\u0250-\u07ff]"
    return bool(re.search(f"[A-Z]{stray}|{stray}[A-Z]", unicodedata.normalize("NFC", text)))
