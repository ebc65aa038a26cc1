import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from club.members.names import MAX_KEY_LENGTH, checked_name, name_key, plain_key
from game.runtime.refused import Refused


@pytest.mark.parametrize(
    "name",
    [
        "Řehoř Čížek",
        "Jürgen",
        "Иван",
        "李小龍",
        "김민수",
        "अर्जुन",
        "น้ำผึ้ง",
        "مُحَمَّد",
        "O'Neil",
        "<b>Al</b>",
    ],
)
def test_any_script_is_allowed(name):
    assert checked_name(name) == unicodedata.normalize("NFC", name)


@pytest.mark.parametrize(
    "one, other",
    [
        ("Řehoř Čížek", "  ŘEHOŘ\u00a0\u2003čížek "),
        ("Jürgen", "Ju\u0308rgen"),
        ("Иван", "иВАН"),
        ("Strauß", "STRAUSS"),
        ("Οδυσσέας", "ΟΔΥΣΣΈΑΣ"),
        ("İpek Işık", "ipek IŞIK"),
        ("Anna", "Ａｎｎａ"),
    ],
)
def test_spellings_that_are_one_name(one, other):
    assert name_key(checked_name(one)) == name_key(checked_name(other))


@pytest.mark.parametrize("one, other", [("Řehoř", "Rehor"), ("Łukasz", "lukasz")])
def test_accents_make_another_name_that_is_still_suggested(one, other):
    assert name_key(one) != name_key(other)
    assert plain_key(one) == plain_key(other)


@pytest.mark.parametrize(
    "character",
    "\0\x1b\x1f\x85\u00ad\u034f\u061c\u115f\u1160\u17b4\u180b\u180e\u200b\u200c\u200d\u200e"
    "\u2028\u202e\u2060\u2066\u2800\u3164\ue000\ufe0f\ufeff\uffa0\ufffc\U0001d159\U000e0041"
    "\U000e0100",
    ids=lambda character: f"U+{ord(character):04X}",
)
def test_invisible_characters_are_refused_anywhere(character):
    for name in (f"An{character}na", f"Anna{character}", f"{character}Anna"):
        with pytest.raises(Refused, match="invisible"):
            checked_name(name)


@pytest.mark.parametrize(
    "name", ["\u0301", "\u0301Anna", "Anna \u0301", "1\u20e3", "x" + "\u0316" * 9]
)
def test_loose_and_piled_up_marks_are_refused(name):
    with pytest.raises(Refused, match="accents"):
        checked_name(name)


@pytest.mark.parametrize(
    "name",
    ["Computer (easy)", "computer [STRONG] 2", "Cоmputer (nоrmal)", "Anonymous 7", "anonymous#12"],
)
def test_nobody_poses_as_a_computer_or_an_erased_player(name):
    with pytest.raises(Refused, match="computer player or an erased one"):
        checked_name(name)


@pytest.mark.parametrize("name", ["x" * 31, "\ufdfa" * 30])
def test_long_names_are_refused(name):
    with pytest.raises(Refused, match="at most 30"):
        checked_name(name)


@given(st.text(max_size=12))
def test_an_accepted_name_is_stable_and_found_by_what_was_typed(typed):
    try:
        name = checked_name(typed)
    except Refused:
        return
    assert checked_name(name) == name
    assert name_key(typed) == name_key(name) == name_key(unicodedata.normalize("NFD", name))
    assert 0 < len(name_key(name)) <= MAX_KEY_LENGTH
