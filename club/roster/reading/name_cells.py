"""What a cell with a name in it looks like, and what else such a cell may hold."""

import re

POINTS_UNIT = r"(?: ?(?:b|p|pts|pkt|points?|bod[uůy]?|punkte?)\.?)?"
_ANSWER = re.compile(r"yes|no|true|false|ano|ne|ja|nein|wahr|falsch|pravda|nepravda|[a-z]")
_LIST_MARK = r"[(#]?\d+([.):]+(?!\d)| [-–] )|#\d+|[a-z]\)|[-–—*+] |[•·◦▪●☐☑✓\uf0b7]|\[[ xX]\]"
_MAIL_FIELD = r"(To|B?[Cc]c|An|Komu|Kopie): "
_PHONE = r"(?: [-–]|:)? \+?\d(?:[ /-]?\d){8,14}$"
_ADDRESS = r"(?:[-–:] )?(?<![^\s<])<?[^\s<@]+@[^\s.]+\.\S+|<\S+@\S+"
_BESIDE_A_NAME = re.compile(rf"^(?:(?:{_LIST_MARK}) ?)+|^{_MAIL_FIELD}|{_ADDRESS}|{_PHONE}")
# Outlook quotes a name, and chats make it bold with stars.
_AROUND_A_NAME = re.compile(r"^('|\*\*?)(.+)\1$")


def bare_name(cell: str) -> str:
    """The cell without list numbers, bullets, e-mail addresses and phone numbers."""
    return _AROUND_A_NAME.sub(r"\2", _BESIDE_A_NAME.sub("", cell).strip())


def is_wordy(cell: str) -> bool:
    """Whether it holds words, other than a yes or a no."""
    cell = bare_name(cell)
    letters, digits = sum(map(str.isalpha, cell)), sum(map(str.isdigit, cell))
    return letters > 0 and letters >= digits and not _ANSWER.fullmatch(cell.lower())


def looks_like_a_name(text: str) -> bool:
    """Whether it is a few words, the last with a capital. A valid name need not be."""
    words = text.split()
    is_plain = len(words) <= 5 and not re.search(r"[\d:/]", text)
    return is_wordy(text) and is_plain and not words[-1].islower()
