import csv
import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.utils import translation
from django.utils.functional import lazy

from club.members.codes import holder_of
from club.members.models import Player
from club.organiser import player_actions
from club.results.merging import Merge
from club.roster import views
from club.roster.exporting import export
from club.site.models import LoggedAction
from game.matches.lifecycle import abort_match, start_match
from game.wording import BOT_NAMES
from harness.workbooks import workbook
from tests.standings.results import agreeing, enter
from tests.support.markup import one_line

pytestmark = pytest.mark.django_db

AWKWARD = ["=1+1", "'=1", "-Anna", "@home", "a;=b", 'Jo "Ace", Jr.', "007", "Name", "Total 1"]
AWKWARD += ["Řehoř Čížek", "Иван", "Who?", "'t Hart", "---", "Rehor Cizek"]
SHORT_CZECH = "Name\nJörg Müller\nUte Groß\nJan Čech".encode("cp1250")


@pytest.fixture
def import_players(tmp_path):
    def run(data, **options):
        (tmp_path / "roster").write_bytes(data.encode() if isinstance(data, str) else data)
        said = io.StringIO()
        call_command("import_players", tmp_path / "roster", stdout=said, **options)
        return said.getvalue()

    return run


@pytest.fixture
def preview(client):
    client.force_login(Player.objects.create_superuser("Olga"))

    def post(file=None, **fields):
        files = {"file": SimpleUploadedFile("roster", file)} if file else {}
        return client.post("/organiser/roster/", fields | files)

    return post


def boxes(page):
    """Each name that can be ticked, and whether it is."""
    found = re.findall(r'data-adds="([^"]*)"( checked)?', one_line(page.text))
    return {name: bool(checked) for name, checked in found}


def club():
    return sorted(Player.objects.values_list("username", flat=True))


def rows_of(data):
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def test_importing_twice_adds_nobody_and_a_repeated_name_is_reported(import_players):
    roster = "name\nAnna\nJiří\nANNA"
    assert "Would add: 2" in import_players(roster, dry_run=True)
    assert club() == []
    assert "Line 4, “ANNA”: Stands twice in the list." in import_players(roster)
    assert "Added: 0. Already in the club: 2." in import_players(roster)
    assert [player.unclaimed for player in Player.objects.all()] == [True] * 2
    assert LoggedAction.objects.count() == 1


def test_renamed_and_merged_members_are_not_added_again(import_players, preview):
    roster = "Josef Malý\nEva Nová\nEva Stará"
    import_players(roster)
    olga, josef, new, old = map(Player.objects.named, ["Olga", *roster.splitlines()])
    player_actions.rename(olga, josef, "Pepa")
    agreeing(Merge(new, old), olga)
    said = import_players(roster)
    assert "“Josef Malý”: Already in the club, now as Pepa." in said
    assert "Added: 0. Already in the club: 3." in said
    assert boxes(preview(pasted=roster)) == {"Josef Malý": False, "Eva Stará": False}
    assert "Added: 1." in import_players(roster, keep=["Eva Stará"])


@pytest.mark.parametrize(
    ("doubted", "reason"),
    [
        ("Jiri Novak", "the same person as Jiří Novák"),
        ("Novák Jiří", "the same person as Jiří Novák"),
        ("Mala Eva", "the same person as Eva Malá"),
        ("Waiting list", "a heading or a note"),
    ],
)
def test_a_doubtful_name_is_added_only_if_the_organiser_says_so(
    import_players, preview, doubted, reason
):
    Player.objects.create_user("Jiří Novák")
    roster = f"Eva Malá\n{doubted}"
    assert boxes(preview(pasted=roster)) == {"Eva Malá": True, doubted: False}
    with pytest.raises(CommandError, match=f"(?s)Line 2, .*{reason}.*--skip .{doubted}"):
        import_players(roster)
    assert club() == ["Eva Malá", "Jiří Novák", "Olga"]
    assert "Added: 0." in import_players(roster, skip=[doubted])
    assert "Added: 1." in import_players(roster, keep=[doubted])
    assert "Added: 0. Already in the club: 2." in import_players(roster)


def test_spellings_in_doubt_add_nobody_until_one_is_chosen(import_players):
    with pytest.raises(CommandError, match=r"(?s)cp1252 .*: Jan Èech\n.*cp1250 .*: Jan Čech$"):
        import_players(SHORT_CZECH)
    assert club() == []
    import_players(SHORT_CZECH, encoding="cp1252")
    with pytest.raises(CommandError, match="“Jan Čech”: This may be the same person as Jan Èech"):
        import_players(SHORT_CZECH, encoding="cp1250")
    assert len(club()) == 3


def test_a_guessed_encoding_does_not_come_back_as_an_answer(preview):
    data = "Name;Guest\nJürgen Groß;Karl Weiß\nJörg Müller;Jan Čech".encode("cp1250")
    assert '<option id="encoding-cp1252" value="" selected>' in preview(data).text
    asked = preview(data, encoding="", **{"column-0": "2"})
    assert "Which spelling is right?" in asked.text
    assert not asked.context["is_settled"]


def test_a_file_and_pasted_names_are_both_read(preview):
    page = preview(workbook(List=[["Eva Malá"], ["Jo Berg"]]), pasted="Petr, Jo Berg, Hans")
    assert boxes(page) == dict.fromkeys(["Eva Malá", "Jo Berg", "Petr", "Hans"], True)
    assert "Stands twice" in page.text
    assert "Pasted names: Line 1 is far too long" in preview(b"Eva", pasted='"Petr').text
    assert "\nPetr</textarea>" in preview(b"%PDF", pasted="Petr").text
    assert "Choose a file, or paste" in preview(pasted=" \n").text


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (b"x" * 31, "at most 30 characters"),
        (b"Dvo?\xe1k", "letter was lost"),
        (b"Ond?ej", "letter was lost"),
        ("JÃ¼rgen".encode(), "probably “Jürgen”"),
        (b"#REF!", "error, not a name"),
    ],
)
def test_a_name_that_cannot_be_right_is_left_out_with_its_line(import_players, line, reason):
    with pytest.raises(CommandError, match=f"Line 3, .*{reason}"):
        import_players(b"name\nAnna\n" + line)
    assert club() == ["Anna"]


def test_a_member_is_known_whichever_apostrophe_the_list_has(import_players):
    Player.objects.create_user("O'Neil")
    assert "Added: 0. Already in the club: 1." in import_players("O’Neil")


def test_a_question_adds_nobody_and_names_the_options(import_players):
    data = workbook(A=[["Meno", "Priezvisko"], ["Eva", "Malá"]], B=[["Name"], ["Jo Berg"]])
    with pytest.raises(CommandError, match=r"--sheet B .*Jo Berg"):
        import_players(data)
    with pytest.raises(CommandError, match=r"--column 1\+2 .*Eva Malá"):
        import_players(data, sheet=["A"])
    with pytest.raises(CommandError, match="no encoding called"):
        import_players("Anna", encoding="klingon")
    with pytest.raises(CommandError, match="No row gives the name “Ana”"):
        import_players("Anna", skip=["Ana"])
    with pytest.raises(CommandError, match="no names"):
        import_players("name,age\n,40")
    assert club() == []
    import_players(data, sheet=["A", "B"], column="1+2")
    assert club() == ["Eva Malá", "Jo Berg"]


def test_the_command_says_what_it_left_out(import_players):
    rows = [["Autumn"], ["Name", "Phone"], ["Eva Malá", 1], ["Juniors"], ["Jo Berg", 2], [None, 3]]
    rows += [["Ida Berg", 4], [], ["Stand: 01.03.2026"]]
    data = workbook(List=rows, Notes=[["Bring cards"]])
    said = import_players(data, skip=["ida berg"])
    assert club() == ["Eva Malá", "Jo Berg"]
    assert "List, line 1, “Autumn”: Not taken for a name." in said
    assert "List, line 4, “Juniors”: Unlike the other rows" in said
    assert "List, line 6, “3”: Not taken for a name." in said
    assert "List, line 7, “Ida Berg, 4”: Skipped." in said
    assert "List, line 9, “Stand: 01.03.2026”: Unlike the other rows" in said
    assert "Columns left out: B (Phone).\nThe sheet “Notes” was left out." in said
    assert "+ Juniors" in import_players(data, keep=["Juniors"])


@pytest.mark.parametrize("delimiter", ",;")
def test_an_exported_roster_imports_back_the_same(import_players, delimiter):
    for name in AWKWARD:
        Player.objects.create_user(name)
    exported = export("players", delimiter)
    Player.objects.all().delete()
    import_players(exported)
    assert club() == sorted(AWKWARD)


def test_exports_run_no_formula_and_hold_no_live_match(capfdbinary):
    ids = [Player.objects.create_user(name).pk for name in ("=1+1", "Čeněk")]
    over = enter(Player.objects.filter(pk__in=ids).order_by("pk"), [2, 1])
    start_match(ids)
    [match] = rows_of(export("matches"))
    assert (match["match"], match["player_1"], match["place_1"]) == (str(over.pk), "'=1+1", "2")
    call_command("export", "leaderboard")
    board = rows_of(capfdbinary.readouterr().out)
    assert [(row["name"], row["rating"]) for row in board] == [("Čeněk", "1505"), ("'=1+1", "1495")]


def test_computer_players_are_exported_in_english_whatever_the_admin_reads(monkeypatch):
    monkeypatch.setitem(BOT_NAMES, "easy", lazy(translation.get_language, str)())
    abort_match(start_match(["easy", "easy"]).pk, "admin")
    with translation.override("cs"):
        [match] = rows_of(export("matches"))
    assert match["player_1"] == "en"


def test_the_sheet_has_working_codes_for_unclaimed_members_only(client, import_players):
    client.force_login(Player.objects.create_superuser("Olga"))
    Player.objects.create_user("Suspended", is_active=False)
    import_players("Anna\nOlga")
    [slip] = client.get("/organiser/roster/codes/").context["slips"]
    assert holder_of(slip["code"], "127.0.0.1").username == slip["name"] == "Anna"


def test_the_sheet_holds_every_slip_or_says_that_it_does_not(client, import_players, monkeypatch):
    client.force_login(Player.objects.create_superuser("Olga"))
    import_players("\n".join(f"Anna {number}" for number in range(70)))
    page = client.get("/organiser/roster/codes/").text
    assert (page.count('class="slip"'), "These are slips" in page) == (70, False)
    monkeypatch.setattr(views, "SLIPS_A_PAGE", 50)
    assert "These are slips 1 to 50 of 70" in client.get("/organiser/roster/codes/").text


@pytest.mark.parametrize(
    ("address", "query", "warning", "is_printed"),
    [
        ("http://127.0.0.1:8000", "", "Phones cannot open", False),
        ("http://localhost:8000", "?qr=1", "Phones cannot open", False),
        ("http://192.168.1.7:8000", "?qr=1", "only on the network that the laptop is on now", True),
        ("http://192.168.1.7:8000", "", "work on any network", False),
        ("https://club.example.org", "", "", True),
    ],
)
def test_slips_have_no_address_that_members_may_not_reach_unless_asked(
    client, import_players, monkeypatch, address, query, warning, is_printed
):
    monkeypatch.setattr(views, "site_for_phones", lambda request: address)
    client.force_login(Player.objects.create_superuser("Olga"))
    import_players("Anna")
    above, slip = client.get(f"/organiser/roster/codes/{query}").text.split('class="slip"')
    assert warning in above if warning else 'class="notice' not in above
    assert (address in slip) == ('class="qr"' in slip) == is_printed


def test_only_admins_use_the_roster(client):
    client.force_login(Player.objects.create_user("Stew", is_staff=True))
    for path in ("", "add/", "codes/", "export/?what=players"):
        assert client.post(f"/organiser/roster/{path}", {"names": "Eve"}).status_code == 403
