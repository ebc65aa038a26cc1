"""The words of a roster's headers, titles and totals, in English, Czech and German."""

import re
from enum import Enum, auto

from club.members.names import plain_key
from club.roster.reading.cells import SPREADSHEET_ERROR, Row

# Our own export of players begins with these.
PLAYER_COLUMNS = ("name", "id", "joined", "status", "role", "rating", "matches")

_ROWS_SEARCHED = 30
# Above a lone heading there is room only for a title. Further down, "Player" is somebody's name.
_ROWS_ABOVE_A_LONE_HEADING = 5


class Heading(Enum):
    WHOLE = auto()
    NAME = auto()  # The whole name, or beside a first or last name the other half.
    PERSON = auto()
    FIRST = auto()
    LAST = auto()
    NICKNAME = auto()
    OTHER = auto()


_WORDS = {
    Heading.WHOLE: """fullname playername playersname membername membersname displayname
        firstandlastname firstnameandlastname namesurname nameandsurname lastnamefirstname
        celejmeno jmenoaprijmeni jmenoprijmeni prijmeniajmeno prijmenijmeno
        vollername vollstandigername vorundnachname vorundzuname vornameundnachname vornamenachname
        namevorname vornamename nachnamevorname spielername mitgliedsname""",
    Heading.NAME: "name names jmeno jmena meno namen",
    Heading.PERSON: """player players member members participant participants person who
        hrac hraci hracka hrachracka clen clenove ucastnik ucastnici osoba kdo
        spieler spielerin spielerinnen mitglied mitglieder
        teilnehmer teilnehmerin teilnehmerinnen""",
    Heading.FIRST: """first firstname firstnames givenname forename christianname
        krestni krestnijmeno vorname vornamen rufname""",
    Heading.LAST: "last lastname surname familyname prijmeni nachname familienname zuname",
    Heading.NICKNAME: "nick nickname username prezdivka uzivatelskejmeno spitzname benutzername",
    Heading.OTHER: """email mail phone telephone telefon tel mobile mobil handy id no nr number
        cislo nummer address adresa adresse note notes poznamka notiz bemerkung age vek alter
        joined paid zaplaceno bezahlt city town mesto obec ort stadt wohnort
        club klub verein team tym mannschaft role status level group section comment comments
        place rank points score poradi misto body platz rang punkte""",
}
_HEADINGS = {word: heading for heading, words in _WORDS.items() for word in words.split()}
# Words that say whose name it is, as in "Player First Name" and "Příjmení hráče".
_OWNER = re.compile(
    r"\b((player|member|participant|attendee)s?|hrace|hracky|clena|ucastnika|"
    r"(des )?(spieler|mitglied|teilnehmer)s?)\b"
)
# Whole words, and endings that no name has: Klubal, Calliste and Durak are people.
_TITLE = re.compile(
    r"\b(pepan durak|your name|club|roster|members|players|participants|list of|"
    r"(member|player) list|tournament|league|season|(card|games?|\w+day) (night|evening)|"
    r"sign.?ups?|exported|generated|klubu?|seznam|soupiska|clenove|hraci|ucastnici|prihlaseni|"
    r"prihlasky|turnaje?|sezona|\w*verein(s\w*)?|mitglieder|teilnehmer|(\w{4,})?liste|"
    r"\w*turnier|\w{4,}abend|saison|anmeldungen)\b"
)
_GROUP = re.compile(
    r"(\w+ )?(adults|seniors|juniors|youth|children|kids|men|women|ladies|guests|visitors|others|"
    r"beginners|reserves|substitutes|members|players|attendees|attending|entrants|people|"
    r"waiting list|dospeli|seniori|juniori|mladez|dorost|deti|zaci|muzi|zeny|hoste|ostatni|"
    r"zacatecnici|nahradnici|clenove|hraci|pritomni|erwachsene|senioren|junioren|jugend(liche)?|"
    r"kinder|herren|damen|gaste|anfanger|mitglieder|anwesende?|warteliste)\W*"
)
_DATE = re.compile(r"\b((19|20)\d\d|\d\d?[./] ?\d\d?)\b")
_COMMENT = re.compile(r"#(?! ?\d)|//")
_TOTAL = re.compile(
    r"(grand )?(total|count|average|celkem|pocet|soucet|prumer|"
    r"summe|gesamt|insgesamt|anzahl|durchschnitt|mittelwert)\b"
)


def heading_of(cell: str) -> Heading | None:
    """What kind of column this cell would head, if its words are known."""
    words = re.sub(r"\(.*?\)", "", plain_key(cell)).replace("_", " ")
    return _HEADINGS.get(_letters(words)) or _HEADINGS.get(_letters(_OWNER.sub("", words)))


def find_header(rows: list[Row]) -> Row | None:
    """The widest of the early rows that head a column of names."""
    candidates = [
        row
        for index, row in enumerate(rows[:_ROWS_SEARCHED])
        if {*map(heading_of, row.filled)} - {None, Heading.OTHER}
        and (len(row.filled) > 1 or index <= _ROWS_ABOVE_A_LONE_HEADING)
    ]

    def merit(row: Row) -> tuple[int, bool]:
        headings = [heading for heading in map(heading_of, row.filled) if heading]
        # "Players" may be the title above "Name".
        return len(headings), len(row.filled) > 1 or headings != [Heading.PERSON]

    return max(candidates, key=merit, default=None)


def is_title(row: Row, below: list[Row]) -> bool:
    """Whether this first row of a list without a header is its title.

    An empty row after it is not enough: a name may have one.
    """
    if len(row.filled) > 1:
        return False
    text = plain_key(row.filled[0])
    in_its_column = [each.cell(row.cells.index(row.filled[0])) for each in below]
    over_a_table = all(len(each.filled) > 1 for each in below)
    if has_a_title_word(text) or text.endswith((":", "?")):
        return True
    if over_a_table and not any(map(str.isalpha, "".join(in_its_column))):
        return True
    apart = below[0].line > row.line + 1
    if _DATE.search(text):
        return apart or not _DATE.search(in_its_column[-1])
    return apart and not _ends_capitalised(row) and all(map(_ends_capitalised, below))


def has_a_title_word(text: str) -> bool:
    return bool(_TITLE.search(plain_key(text)))


def names_a_group(text: str) -> bool:
    """Whether it reads like "Juniors" or "New members". Some such words are surnames too."""
    return bool(_GROUP.fullmatch(plain_key(text)))


def is_comment(row: Row) -> bool:
    return bool(_COMMENT.match(row.filled[0])) and not SPREADSHEET_ERROR.fullmatch(row.filled[0])


def is_total(row: Row) -> bool:
    text = plain_key(" ".join(row.filled))
    return bool(_TOTAL.match(text) and re.search(r"\d", text))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def _ends_capitalised(row: Row) -> bool:
    return not row.filled[0].split()[-1].islower()
