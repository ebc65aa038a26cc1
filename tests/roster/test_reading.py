import io
import random
import unicodedata
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from club.roster.reading import workbook as workbooks
from club.roster.reading.cells import MAX_BYTES, MAX_NAMES, Unreadable
from club.roster.reading.entries import Verdict, entries_of
from club.roster.reading.roster import Choices, read_roster
from club.roster.reading.sheet import EVERY_CELL
from club.sharing.csv_files import guarded, unguarded
from harness.workbooks import NAMES, open_document, with_far_cell, workbook

CZECH = """Jiří Dvořák Ondřej Kateřina Kučera Němec Růžena Bartoň Čech Kočka Vlček Zdeněk Bedřich
    Řehoř Šťastný Láďa Kovář Procházka Věra Hříbek Tůma Beneš Kříž Soňa Čížek Ľubomír Łukasz Wałęsa
    Maršálek Trčka Štěpán Vojtěch Křen Přibyl Kašpar Černý Holeček ČERNÁ VÍŠEK Ďuriš Žďárský"""
WESTERN = """Jürgen Müller Groß Köhler Bär René Søren Jørgen Bjørn Møller Muñoz João François Zoë
    Michèle Åsa Niccolò Özdemir Weiß Schäfer André Jérôme Günther MÜLLER Strauß Geneviève"""
GERMAN = """Jürgen Müller Groß Köhler Bär Weiß Schäfer Günther Strauß Jörg Schröder Krüger Hans
    Becker Ursula Wagner Peter Schmidt Monika Fischer"""


def roster_of(data, **choices):
    return read_roster(data, Choices(**choices))


def entries(data, **choices):
    """Empty while there is a question."""
    roster = roster_of(data, **choices)
    used = roster.used if roster.is_settled else []
    return [entry for sheet in used for entry in entries_of(sheet, roster.encoding)]


def read(data, verdict=Verdict.NAME, **choices):
    return [entry.name for entry in entries(data, **choices) if entry.verdict is verdict]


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
        "Řehoř Čížek\r\nJürgen Groß\r\n\x1a",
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
        "1. Řehoř Čížek\n2) Jürgen Groß",
        "1 Řehoř Čížek\n2 Jürgen Groß",
        "#1 Řehoř Čížek - r@example.org\n- [x] Jürgen Groß (j@example.org)",
        "To: 'Řehoř Čížek' <r@example.org>; Jürgen Groß <j@example.org>",
        "An: Řehoř Čížek\n <r@example.org>\nCc: Jürgen Groß <j@example.org>",
        "Řehoř Čížek 777 123 456\nJürgen Groß - +49 171/1234567",
        "Řehoř Čížek, Jürgen Groß",
        "- **Řehoř Čížek**\n- *Jürgen Groß*",
        "Your name\n- Řehoř Čížek\n•Jürgen Groß",
        "Řehoř Čížek <r@example.org>\nJürgen Groß<j@example.org>\nx@example.org",
        '"Řehoř Čížek" <r@example.org>, Jürgen Groß <j@example.org>',
        "Timestamp,Who are you?,Coming?\n1/2/26 9:00,Řehoř Čížek,Yes\n1/2/26 9:01,Jürgen Groß,No",
        "Player First Name,Player Last Name,Nickname\nŘehoř,Čížek,Řeha\nJürgen,Groß,",
        "Příjmení hráče;Jméno hráče;Jméno rodiče\nČížek;Řehoř;Eva\nGroß;Jürgen;Ida",
        "Member no.,member_name,Member since\n1,Řehoř Čížek,May\n2,Jürgen Groß,June",
        "# Our list\n# First, last\nŘehoř,Čížek\n## Paid, so far\n#Eva,Malá\nJürgen,Groß\n// End",
        "Name,Brought by\nŘehoř Čížek,Anna Malá\nJürgen Groß,Eva Malá",
    ],
)
def test_layouts(text):
    assert read(text) == NAMES


@pytest.mark.parametrize(
    "title", ["Pepan Durak", "Friday night", "Vánoční turnaj", "Spieleabend", "U Tygra 12. 3."]
)
def test_a_title_right_above_a_bare_list_is_passed_over(title):
    assert read("\n".join([title, *NAMES])) == NAMES


def test_any_title_is_known_above_a_column_without_words():
    assert read("U Tygra;\n1;Řehoř Čížek\n2;Jürgen Groß") == NAMES


@pytest.mark.parametrize("first", ["Jan Klubal", "Eva Calliste", "Ali Durak", "Pepa ml."])
def test_a_name_is_not_taken_for_a_title(first):
    assert read("\n".join([first, *NAMES])) == [first, *NAMES]


def test_years_in_every_name_and_no_break_spaces_between_words_raise_no_doubt():
    assert read("Honza 1985\nHonza 1990") == ["Honza 1985", "Honza 1990"]
    assert read("Řehoř\xa0Čížek\xa0\nJürgen Groß".encode("cp1250")) == NAMES


def test_what_looks_like_a_mark_in_one_name_belongs_to_it():
    names = ["50 Cent", "2-Pac", "-Anna", "'t Hart", "@home", "Jo-Ann 2."]
    assert read("\n".join(names)) == names


def test_a_lone_heading_over_numbers_is_no_name():
    assert roster_of("Phone\n111\n222").used[0].options == []


def test_a_comma_in_a_single_column_belongs_to_the_name():
    assert read('Jméno\nNovák, Jan\n"Malá, Eva"') == ["Novák, Jan", "Malá, Eva"]
    assert read("Anna\nBert, Jr.\nCleo") == ["Anna", "Bert, Jr.", "Cleo"]


@pytest.mark.parametrize(("words", "encoding"), [(CZECH, "cp1250"), (WESTERN, "cp1252")])
def test_ordinary_windows_lists_are_read_rightly(words, encoding):
    assert read("\n".join(words.split()).encode(encoding)) == words.split()


@pytest.mark.parametrize(("words", "encoding"), [(CZECH, "cp1250"), (GERMAN, "cp1252")])
def test_twenty_names_are_not_asked_about_and_two_are_never_misread(words, encoding):
    chance = random.Random(0)
    for _ in range(15):
        names = [" ".join(chance.sample(words.split(), 2)) for _ in range(20)]
        assert read("\n".join(names).encode(encoding)) == names
        assert read("\n".join(names[:2]).encode(encoding)) in (names[:2], [])


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Иван Петров\nОльга Смирнова", "cp1251"),
        ("Иван Петров\nОльга Смирнова", "cp866"),
        ("Иван Петров\nОльга Смирнова", "koi8-r"),
        ("Ayşe Yılmaz\nÇağla Doğan", "cp1254"),
        ("Rūta Kazlauskienė\nAušra Žukauskaitė", "cp1257"),
        ("Tomáš Dvořák\nJiří Beneš\nEva Horáková\nAleš Bartoš", "cp852"),
        ("Eugen Hošťák\nJán Kováč", "cp852"),
        ("Jürgen Groß\nJörg Müller\nMonika Schröder\nKäthe Bär", "mac-roman"),
        ("Agnieszka Łasak\nJan Nowak", "cp1250"),
    ],
)
def test_a_short_list_is_read_rightly_or_its_spelling_is_on_offer(text, encoding):
    roster = roster_of(data := text.encode(encoding))
    assert text in map(data.decode, roster.spellings or [roster.encoding])


@pytest.mark.parametrize("germans", [2, 19])
def test_one_czech_name_among_german_ones_is_a_question_with_both_spellings(germans):
    names = [*(f"Karl {word}" for word in GERMAN.split()[:germans]), "Jan Čech"]
    data = "\n".join(names).encode("cp1250")
    assert roster_of(data).spellings == {"cp1252": ["Jan Èech"], "cp1250": ["Jan Čech"]}
    assert read(data) == []
    assert read(data, encoding="cp1250") == names


def test_accents_that_are_in_doubt_outside_the_names_raise_no_question():
    data = "Name;City\nJürgen Groß;Köln\nJörg Müller;Čechy".encode("cp1250")
    assert read(data) == ["Jürgen Groß", "Jörg Müller"]
    assert roster_of(data, column="City").spellings


def test_a_code_page_that_passes_for_unicode_gives_a_doubtful_name():
    assert [entry.verdict for entry in entries("VÍŠEK".encode("cp1250"))] == [Verdict.DOUBTFUL]
    assert len(read(unicodedata.normalize("NFD", "Jiří Oʼneil").encode())) == 1


def test_a_chosen_encoding_outranks_a_guess_but_not_a_mark():
    assert read(b"Ir\xe8ne", encoding="windows-1252") == ["Irène"]
    assert read(b"Ir\xe8ne", encoding="windows-1250") == ["Irčne"]
    assert read("Irène".encode("utf-16"), encoding="windows-1250") == ["Irène"]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Your name\n,Řehoř Čížek\n,Jürgen Groß",
        "Username,What are you called?\nr@example.org,Řehoř Čížek\nj@example.org,Jürgen Groß",
        "Your name,Member?\nŘehoř Čížek,Not yet\nJürgen Groß,Not yet",
        "Meno;Priezvisko;Obec\nŘehoř;Čížek;Nitra\nJürgen;Groß;Žilina",
        "First name,Second name,Paid\nŘehoř,Čížek,yes\nJürgen,Groß,yes",
        "Name,Name\nŘehoř,Čížek\nJürgen,Groß",
        "Prénom,Surname\nŘehoř,Čížek\nJürgen,Groß",
        "Nickname,Real name\nŘeha,Řehoř Čížek\nJo,Jürgen Groß",
        "Prénom,Nom,Nickname\nŘehoř,Čížek,Big R\nJürgen,Groß,Little J",
        "Nr,Équipe,Source,Prénom,Nom\n1,Les Bleus,un ami,Řehoř,Čížek\n2,Les As,le web,Jürgen,Groß",
        "First Name,Last Name,Display Name\nŘehoř,Čížek,Řehoř Čížek\nJürgen,Groß,",
    ],
)
def test_a_heading_over_doubtful_names_is_a_question_with_the_right_answer_in_it(text):
    [sheet] = roster_of(text).used
    assert sheet.columns == ()
    assert NAMES in map(sheet.names, sheet.options)


@pytest.mark.parametrize("other", ["City", "Nickname", "Team"])
def test_first_names_beside_what_is_no_surname_raise_no_question(other):
    assert read(f"Name,{other},Paid up\nAnna,Bonn,Yes\nBert,Brno,No") == ["Anna", "Bert"]


def test_columns_that_could_each_hold_the_names_are_left_to_the_organiser():
    text = "Čížek;Řehoř\nGroß;Jürgen"
    assert roster_of(text).used[0].options == [(0, 1), (1, 0), (0,), (1,), EVERY_CELL]
    assert read(text, column="2+1") == read(text, column="B+A") == NAMES
    assert read("Team,Kapitán\nRed,Anna", column="kapitan") == ["Anna"]


@pytest.mark.parametrize("text", ["Petr, Karel, Hans, Eva", "Petr; Karel; Hans; Eva;\n"])
def test_names_typed_on_one_line_are_each_a_name(text):
    assert [(entry.row.line, entry.name) for entry in entries(text)] == [
        (1, name) for name in ("Petr", "Karel", "Hans", "Eva")
    ]
    assert len(read(", ".join(f"Anna{number}" for number in range(100)))) == 100


@pytest.mark.parametrize("text", ["Petr, Karel", "Petr,Karel,Eva", "Petr, Karel, Eva\nJana, Ida"])
def test_words_side_by_side_that_may_be_one_person_are_a_question(text):
    assert EVERY_CELL in roster_of(text).used[0].options
    assert read(text, column="all") == text.replace(",", " ").split()


def test_names_side_by_side_are_not_cut_off_at_the_last_column():
    with pytest.raises(Unreadable, match="too many names side by side"):
        read("Petr" + ",Anna" * 64, column="all")


THREE = "Eva Malá\nJo Berg\nIda Berg"
LIST = "Eva Malá\nJo Berg\n{}\nIda Berg"
TABLE = "Name;Tel\nEva Malá;1\nJo Berg;2\n{}\nIda Berg;3"
NAME, DOUBTFUL, NO_NAME = Verdict.NAME, Verdict.DOUBTFUL, Verdict.NOT_A_NAME
ODD_ROWS = [
    (NO_NAME, NO_NAME, "Stand: 01.03.2026|k 1. 3.|2026-03-01|www.example.org|42"),
    (NO_NAME, NO_NAME, "## Paid|From Brno:|Celkem 2"),
    (DOUBTFUL, NO_NAME, "Juniors|New members|Paid until here|Seite 1|Summe|Jo 1,5|<b>Jo</b>"),
    (DOUBTFUL, DOUBTFUL, "March 2026|Eva Kinder|Jan Malý (host)|Jan a Eva|Petr?"),
    (NAME, DOUBTFUL, "jan malý|Honza 2"),
    (NAME, NAME, "Pepa|Jan Malý ml.|Ute von der Au|Hans Stand|Novák, Jan|李明"),
]


@pytest.mark.parametrize(
    ("in_a_list", "alone_in_a_table", "row"),
    [(*verdicts, row) for *verdicts, rows in ODD_ROWS for row in rows.split("|")],
)
def test_a_row_is_judged_by_its_wording_and_its_neighbours(row, in_a_list, alone_in_a_table):
    for layout, verdict in ((LIST, in_a_list), (TABLE, alone_in_a_table)):
        *above, judged, below = entries(layout.format(row))
        assert (judged.verdict, bool(judged.reason)) == (verdict, verdict is not Verdict.NAME)
        assert {each.verdict for each in (*above[-2:], below)} == {Verdict.NAME}


@pytest.mark.parametrize(
    ("text", "doubtful"),
    [
        ("Attendees\nAnna\nBert", ["Attendees"]),
        (f"Présents\n{THREE}", ["Présents"]),
        (f"Name\n{THREE}\n\nBrno\nJan Malý", ["Brno"]),
        ("Name;Tel\nBrno\nEva Malá;1\nJo Berg;2\nIda Berg;3", ["Brno"]),
        ("Name;Tel\nEva Malá;1\nJo Berg;2\n\nOlga Nová", ["Olga Nová"]),
        ("Name\nAnna\nWaiting list\nBert", ["Waiting list"]),
        ("Name\nMen\nBert\nWomen\nAnna\nJuniors", ["Men", "Women", "Juniors"]),
        ("Anna\nBert\nPetr, Karel, Hans", ["Petr, Karel, Hans"]),
        (f"Name\nPepa\n{THREE}", []),
        (f"{THREE}\nPepa", []),
        (f"Pepa\n{THREE}\nHonza\nJan Malý\nEva Nová\nJo Nový", []),
        (f"{THREE}\nPepa".replace("\n", "\n\n"), []),
        ("Pepa\nChristopher Guest", []),
        ("jan malý\neva nová\n\nida berg", []),
    ],
)
def test_a_row_that_may_be_a_heading_is_doubted_and_a_nickname_is_not(text, doubtful):
    assert read(text, Verdict.DOUBTFUL) == doubtful
    assert read(text, Verdict.NOT_A_NAME) in ([], ["Name"])


@pytest.mark.parametrize(
    "text",
    [
        "Pořadí;Jméno;Příjmení;Body\n1.;Řehoř;Čížek;12,5\n2.-3.;Jürgen;Groß;9\nCelkem;;;21,5",
        'Platz,Spieler,Punkte\n1,Řehoř Čížek,"12,5"\n2,Jürgen Groß,9',
        "Friday night\n1\tŘehoř Čížek\t12,5\n2\tJürgen Groß\t9",
        "Place Name Points\n1. Řehoř Čížek 12,5\n2. Jürgen Groß – 9",
    ],
)
def test_each_name_comes_with_its_line_and_the_figures_in_its_row(text):
    named = [entry for entry in entries(text) if entry.verdict is Verdict.NAME]
    assert [(name, row.line, row.cells[-1]) for row, name, *_ in named] == [
        (NAMES[0], 2, "12,5"),
        (NAMES[1], 3, "9"),
    ]


def test_workbooks():
    rows = [["Members 2025"], [], [None, "Vorname", "Nachname"], [1, "Řehoř", "Čížek"], []]
    rows.append([2, "Jürgen", "Groß"])
    assert read(workbook(Notes=[["Bring cards"]], Empty=[], List=rows)) == NAMES
    assert read(open_document(["Name", *NAMES])) == NAMES


def test_a_second_sheet_of_names_is_a_question_even_without_a_heading():
    two = workbook(Adults=[["Name"], [NAMES[0]]], Juniors=[[NAMES[1]]])
    assert roster_of(two).used == []
    assert read(two, sheets=["juniors", "Adults"]) == NAMES


def test_a_formatted_cell_in_the_last_row_of_every_sheet_is_no_cell():
    assert read(with_far_cell("Z1048576", sheets=50)) == NAMES


def test_a_workbook_that_takes_too_long_is_given_up(monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_SECONDS", 0)
    with pytest.raises(Unreadable, match="too big"):
        read(workbook(List=[["Anna"]]))


def bomb():
    file = io.BytesIO(workbook(List=[["Anna"]]))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings2.xml", b" " * (workbooks.MAX_UNPACKED + 1))
    return file.getvalue()


REFUSALS = [
    ("no names", lambda: b"name\n\n"),
    ("Line 2 .* quotation mark", lambda: b'name\n"Anna\nBert\n'),
    ("mixes two encodings: line 1", lambda: "Jürgen\n".encode() + "Jörg\n".encode("cp1252")),
    ("not a list", lambda: b"%PDF-1.7\nAnna"),
    ("not a list", lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"),
    ("not a list", lambda: b"BEGIN:VCARD\nN:Mala;Anna;;;\nFN:Anna Mala\nEND:VCARD"),
    ("not a list", lambda: '[\n  {"name": "Anna"}\n]'.encode("utf-16")),
    ("damaged", lambda: b"\xd0\xcf\x11\xe0\xa1\xb1"),
    ("damaged", lambda: workbook(List=[["Anna"]])[:-200]),
    ("larger than 2 MB", lambda: b"a" * (MAX_BYTES + 1)),
    ("too big", bomb),
    ("stray one far", lambda: with_far_cell("XFD1048576", "x")),
    ("stray one far", lambda: with_far_cell("T1000000", "x")),
    ("list is too long", lambda: "\n".join(f"Anna {n}" for n in range(MAX_NAMES + 1))),
]


@pytest.mark.parametrize(("cause", "file"), REFUSALS)
def test_a_refusal_names_its_cause(cause, file):
    with pytest.raises(Unreadable, match=cause):
        read(file())


@given(st.binary() | st.text('name,;"\t\r\n#1 é+').map(str.encode), st.text("12a+ ", max_size=3))
def test_any_bytes_give_names_or_a_refusal(data, column):
    with suppress(Unreadable):
        assert all(read(data, column=column))


@given(st.text("=+-@'\";, a"))
def test_guarding_a_name_can_always_be_undone(text):
    assert unguarded(guarded(text)) == text
    cells = guarded(text).replace(",", ";").split(";")
    assert not any(cell.lstrip('" ').startswith(tuple("=+-@")) for cell in cells)
