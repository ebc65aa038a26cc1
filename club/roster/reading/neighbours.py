"""Telling a footer, a note or a group's heading from the names around it."""

import re
from collections import Counter
from enum import Enum, auto

from club.members.names import plain_key
from club.roster.reading.cells import Row
from club.roster.reading.headers import has_a_title_word, heading_of, names_a_group
from club.roster.reading.sheet import Sheet

# A date, a time, a label with its colon, a web address, or no letter at all.
_IN_NO_NAME = re.compile(
    r"\d[./-] ?\d\d?[./-] ?\d\d|\b\d\d?\. ?\d\d?\.|\d:\d\d|[\w.] ?:( |$)|://|\bwww\.|^[\W\d_]+$"
)
_NOTE = re.compile(
    r"^(page|strana|stranka|seite) \d|^(as of|(last )?updated?|printed|created|stand|stav|"
    r"erstellt|gedruckt|aktualisiert|aktualizovano|vytisteno|vytvoreno|(vytvoril|zapsal)a?) |"
    r"^(total|celkem|soucet|summe|gesamt|insgesamt|n/a|tb[acd])$|^©| = |\w \w+!$|\d[.,]\d|"
    r"</\w+>|&\w+;"
)
_YEAR = re.compile(r"\b(19|20)\d\d\b")
# The words that a name may have in small letters.
_PARTICLE = re.compile(
    r"v[ao]n|vom|d[aeiou]|d[ao]s|de[lnr]|della|te[nr]?|zu[mr]?|z[e]?|l[ae]|[ae]l|bin|ibn|y|"
    r"ml|st|mladší|starší|[js]r|jun|sen|junior|senior|geb|roz|med|nat|rer|phil|[^\W\d]"
)


class _Wording(Enum):
    """What notes and headings have more often than names."""

    NOTE = auto()  # Such as "Page 1" or "Juniors". It is odd however many rows have it.
    SENTENCE = auto()
    TITLE = auto()  # Or a name with a year or a remark.
    SLIGHT = auto()  # A digit, or a word in small letters.


class Neighbours:
    """What is usual among the rows of a sheet's body, by which to judge one of them."""

    def __init__(self, sheet: Sheet, named: list[tuple[Row, str]]) -> None:
        self._sheet = sheet
        self._lines = {row.line for row in sheet.rows}
        self._first = named[0][0] if named else None
        wordings = {name: _wording_of(name) for _row, name in named}
        traits = Counter(trait for _row, name in named for trait in wordings[name])
        del traits[_Wording.NOTE]
        usual = {trait for trait, count in traits.items() if 2 * count > len(named)}
        self._odd_wording = {name: found - usual for name, found in wordings.items()}
        self._is_a_table = 2 * sum(len(row.filled) > 1 for row, _name in named) >= len(named)
        self._is_spaced_out = 2 * sum(self._follows_a_gap(row) for row, _name in named) > len(named)
        self._opening_words = self._single_words_that_open_runs(named)

    def rule_out(self, row: Row, name: str) -> bool:
        """Whether it is surely no name: by its text, or by its wording and its place together."""
        if _IN_NO_NAME.search(name):
            return True
        is_placed_oddly = self._stands_alone(row) or self._stands_apart(row)
        return is_placed_oddly and bool(
            self._odd_wording[name] & {_Wording.NOTE, _Wording.SENTENCE}
        )

    def cast_doubt_on(self, row: Row, name: str) -> bool:
        """Whether it may be no name: by its wording alone, its place alone, or a little of both."""
        odd = self._odd_wording[name]
        signs = [bool(odd), self._stands_alone(row), self._stands_apart(row)]
        is_worded_oddly = bool(odd - {_Wording.SLIGHT})
        return is_worded_oddly or sum(signs) > 1 or row in self._opening_words

    def _stands_alone(self, row: Row) -> bool:
        """Whether it fills one cell, where the others fill several."""
        return self._is_a_table and len(row.filled) == 1

    def _stands_apart(self, row: Row) -> bool:
        return self._follows_a_gap(row) and not self._is_spaced_out

    def _follows_a_gap(self, row: Row) -> bool:
        return row is not self._first and row.line - 1 not in self._lines

    def _single_words_that_open_runs(self, named: list[tuple[Row, str]]) -> set[Row]:
        """The rows of single words, if each opens a run of full names. Otherwise they are names."""
        words = {row for row, name in named if " " not in name}
        lone = {row for row in words if len(row.filled) == 1}
        opening = {row for row in lone if row.line - 1 not in self._lines}
        if self._sheet.header and len(self._sheet.header.filled) > 1:
            opening |= lone & {self._first}
        stand_out = words == opening and len(named) > 3 * len(words)
        is_one_line = len(self._lines) == 1
        return words if stand_out and not self._is_spaced_out and not is_one_line else set()


def _wording_of(name: str) -> set[_Wording]:
    words = name.split()
    small = [word for word in words if word.islower() and not _PARTICLE.fullmatch(word.strip("."))]
    is_group = names_a_group(name)
    is_header = len(words) > 1 and all(map(heading_of, words))
    is_long = len(words) > 2 and bool(small)
    traits = {
        # "Eva Kinder" may be a name, and "Kinder" or "New members" is none.
        _Wording.NOTE: (is_group and (len(words) == 1 or small))
        or is_header
        or _NOTE.search(plain_key(name)),
        _Wording.SENTENCE: is_long and words[1].islower(),
        _Wording.TITLE: is_long or is_group or has_a_title_word(name) or _YEAR.search(name),
        _Wording.SLIGHT: small or any(map(str.isdigit, name)),
    }
    return {trait for trait, has_it in traits.items() if has_it}
