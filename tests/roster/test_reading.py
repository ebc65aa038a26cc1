import io
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from club.roster.csv_format import guarded, unguarded
from club.roster.reading.outcomes import MAX_BYTES, MAX_NAMES, Ambiguous, Choices, Unreadable
from club.roster.reading.roster import read_roster
from tests.roster.files import workbook

NAMES = ["Řehoř Čížek", "Jürgen Groß"]
CZECH = """Jiří Dvořák Ondřej Kateřina Kučera Němec Růžena Bartoň Čech Kočka Vlček Zdeněk Bedřich
    Řehoř Šťastný Láďa Kovář Procházka Věra Hříbek Tůma Beneš Kříž Soňa Čížek Ľubomír Łukasz Wałęsa
    Maršálek Trčka Štěpán Vojtěch Křen Přibyl Kašpar Černý Holeček ČERNÁ VÍŠEK Ďuriš Žďárský"""
WESTERN = """Jürgen Müller Groß Köhler Bär René Søren Jørgen Bjørn Møller Muñoz João François Zoë
    Michèle Åsa Niccolò Özdemir Weiß Schäfer André Jérôme Günther MÜLLER Strauß Geneviève"""


def read(data, **choices):
    return read_roster(data.encode() if isinstance(data, str) else data, Choices(**choices)).texts


def doubt_about(data):
    with pytest.raises(Ambiguous) as raised:
        read(data)
    return raised.value


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1250"]
)
def test_delimiters_encodings_and_line_ends(encoding, delimiter, line_end):
    text = "Seznam členů, 2025\n\nČ.|JMÉNO|Příjmení\n1|Řehoř|Čížek\n||\n2|Jürgen|Groß\n"
    assert read(text.replace("|", delimiter).replace("\n", line_end).encode(encoding)) == NAMES


@pytest.mark.parametrize(
    "text",
    [
        "Řehoř Čížek\n\nJürgen Groß",
        "Club members\nŘehoř Čížek\nJürgen Groß\nTotal: 2",
        "Autumn report\n\nŘehoř Čížek\nJürgen Groß",
        "```csv\nname\n----\nŘehoř Čížek\nJürgen Groß\n```",
        "Players\n\nName:\n Řehoř\u00a0 Čížek\u200b\nName:\nJürgen Groß",
        "Spieler;Verein\nŘehoř Čížek;Praha, Žižkov\nJürgen Groß;Bonn",
        "sep=;\nid;name\n1;Řehoř Čížek\n2;Jürgen Groß",
        "Name;Vorname\nČížek;Řehoř\nGroß;Jürgen",
        "Name,Surname\nŘehoř Čížek,Čížek\nJürgen,Groß",
        '"Last name", "First_Name", "Member"\n"Čížek", "Řehoř", yes\n"Groß", "Jürgen", no',
        "Member,Name,Nickname\n17,Řehoř Čížek,Řeha\n18,Jürgen Groß,Jo",
        "1,Řehoř Čížek,r@example.org\n2,Jürgen Groß,j@example.org",
        "Nom,Âge\nŘehoř Čížek,40\nJürgen Groß,50",
    ],
)
def test_layouts(text):
    assert read(text) == NAMES


@pytest.mark.parametrize(
    "title", ["Pepan Durak", "Friday night", "Vánoční turnaj", "Spieleabend", "U Tygra 12. 3."]
)
def test_a_title_right_above_a_bare_list_is_passed_over_and_reported(title):
    reading = read_roster("\n".join([title, *NAMES]).encode(), Choices())
    assert (reading.texts, reading.skipped) == (NAMES, [(1, title)])


def test_a_row_that_is_only_guessed_to_be_the_header_is_reported():
    assert read_roster(b"new,Anna\n2,Bert\n3,Cleo", Choices()).skipped == [(1, "new, Anna")]


def test_any_title_is_known_above_a_column_without_words():
    assert read("U Tygra;\n1;Řehoř Čížek\n2;Jürgen Groß") == NAMES


@pytest.mark.parametrize("first", ["Jan Klubal", "Eva Calliste", "Ali Durak", "Pepa ml."])
def test_a_name_is_not_taken_for_a_title(first):
    assert read("\n".join([first, *NAMES])) == [first, *NAMES]


def test_years_in_every_name_and_no_break_spaces_between_words_raise_no_doubt():
    assert read("Honza 1985\nHonza 1990") == ["Honza 1985", "Honza 1990"]
    assert read("Řehoř\xa0Čížek\xa0\nJürgen Groß".encode("cp1250")) == NAMES


def test_a_comma_in_a_single_column_belongs_to_the_name():
    assert read('Jméno\nNovák, Jan\n"Malá, Eva"') == ["Novák, Jan", "Malá, Eva"]
    assert read("Anna\nBert, Jr.\nCleo") == ["Anna", "Bert, Jr.", "Cleo"]


@pytest.mark.parametrize(("words", "encoding"), [(CZECH, "cp1250"), (WESTERN, "cp1252")])
def test_ordinary_names_are_read_without_a_question_and_none_is_garbled(words, encoding):
    assert read("\n".join(words.split()).encode(encoding)) == words.split()
    asked = []
    for word in words.split():
        try:
            assert read(word.encode(encoding)) == [word]
        except Ambiguous:
            asked.append(word)
    assert len(asked) <= 3, asked


def test_a_byte_that_could_be_either_letter_is_left_to_the_organiser():
    data = "name\nAnna\nIrène".encode("cp1252")
    doubt = doubt_about(data)
    assert "Line 3 reads “Irčne” in Windows-1250 and “Irène” in Windows-1252" in str(doubt)
    assert {read(data, encoding=o.value)[1] for o in doubt.options} == {"Irčne", "Irène"}


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["Иван", "Ольга"], "cp1251"),
        (["Tomáš", "Jiří"], "iso-8859-2"),
        (["Tomáš", "Jiří"], "cp852"),
        (["Jürgen", "Jörg"], "mac-roman"),
        (["Jan Novák", "Eva Horáková"], "cp852"),
        (["Aleš Bartoš"], "cp852"),
        (["Hans Groß"], "cp850"),
        (["René"], "cp850"),
        (["Monika Schröder", "Björn"], "mac-roman"),
        (["Ömer"], "mac-roman"),
        (["Jiří", "Jan"], "mac-latin2"),
        (["Jiří", "Tomáš"], "mac-latin2"),
        (["Jan Beneš"], "mac-latin2"),
        (["Jana Pokorný"], "cp852"),
        (["Eliška"], "iso-8859-2"),
    ],
)
def test_other_code_pages_are_offered_but_never_guessed(names, encoding):
    data = "\n".join(names).encode(encoding)
    assert names in [read(data, encoding=option.value) for option in doubt_about(data).options]


def test_columns_that_could_each_hold_the_names_are_left_to_the_organiser():
    text = "Čížek;Řehoř\nGroß;Jürgen"
    assert [option.value for option in doubt_about(text).options] == ["1", "2", "1+2", "2+1"]
    assert read(text, column="2+1") == read(text, column="B+A") == NAMES
    assert read("Team,Kapitán\nRed,Anna", column="kapitan") == ["Anna"]


def test_workbooks():
    rows = [["Members 2025"], [], [None, "Vorname", "Nachname"], [1, "Řehoř", "Čížek"], []]
    rows.append([2, "Jürgen", "Groß"])
    assert read(workbook(Notes=[["Bring cards"]], Empty=[], List=rows)) == NAMES
    two = workbook(Old=[["Name"], ["Anna"]], New=rows)
    assert [option.value for option in doubt_about(two).options] == ["Old", "New"]
    assert read(two, sheet="new") == NAMES


def packed(size):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", b" " * size)
    return saved.getvalue()


REFUSALS = {
    "no names": lambda: b"name\n\n",
    "column of names is empty": lambda: b"name,age\n,40",
    "Line 2 has a quotation mark": lambda: b'name\n"Anna\nBert\n',
    "mixes two encodings: line 1": lambda: "Jürgen\n".encode() + "Jörg\n".encode("cp1252"),
    "Line 2 is not valid utf-8": lambda: b"\xef\xbb\xbfname\nJ\xf6rg",
    "not a CSV or xlsx": lambda: b"%PDF-1.7\nAnna",
    "not text": lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "old xls": lambda: b"\xd0\xcf\x11\xe0\xa1\xb1",
    "xlsx file is damaged": lambda: workbook(List=[["Anna"]])[:-200],
    "larger than 2 MB": lambda: b"a" * (MAX_BYTES + 1),
    "unpacks to more than": lambda: packed(11 * 1024 * 1024),
    "list is too long": lambda: "\n".join(f"Anna {n}" for n in range(MAX_NAMES + 1)),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(Unreadable, match=cause):
        read(REFUSALS[cause]())


@given(st.binary() | st.text('name,;"\t\r\n#1 é+').map(str.encode), st.text("12a+ ", max_size=3))
def test_any_bytes_give_names_or_a_refusal(data, column):
    with suppress(Unreadable):
        assert all(read(data, column=column))


@given(st.text("=+-@'\";, a"))
def test_guarding_a_name_can_always_be_undone(text):
    assert unguarded(guarded(text)) == text
    cells = guarded(text).replace(",", ";").split(";")
    assert not any(cell.lstrip('" ').startswith(tuple("=+-@")) for cell in cells)
