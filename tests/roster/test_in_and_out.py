import csv
import io

import pytest
from django.core.management import CommandError, call_command
from django.utils import translation
from django.utils.functional import lazy

from club.members.codes import holder_of
from club.members.models import Player
from club.roster import views
from club.roster.exporting import export
from club.site.models import LoggedAction
from game.matches.lifecycle import abort_match, start_match
from game.wording import BOT_NAMES
from harness.workbooks import workbook
from tests.standings.results import enter

pytestmark = [pytest.mark.django_db, pytest.mark.postgresql]

AWKWARD = ["=1+1", "'=1", "-Anna", "@home", "a;=b", 'Jo "Ace", Jr.', "007", "Name", "Total 1"]
AWKWARD += ["Řehoř Čížek", "Иван", "Who?", "'t Hart", "---"]


@pytest.fixture
def import_players(tmp_path):
    def run(data, **options):
        (tmp_path / "roster").write_bytes(data.encode() if isinstance(data, str) else data)
        said = io.StringIO()
        call_command("import_players", tmp_path / "roster", stdout=said, **options)
        return said.getvalue()

    return run


def club():
    return sorted(Player.objects.values_list("username", flat=True))


def rows_of(data):
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def test_importing_twice_adds_nobody_and_a_repeated_name_is_reported(import_players):
    roster = "name\nAnna\nJiří\nANNA\nJiri"
    assert "Would add: 3" in import_players(roster, dry_run=True)
    assert club() == []
    said = import_players(roster)
    assert "Line 4, “ANNA”: Stands twice in the list." in said
    assert "“Jiri”: This may be the same person as Jiří." in said
    assert "Added: 0. Already in the club: 3." in import_players(roster)
    assert [player.unclaimed for player in Player.objects.all()] == [True] * 3
    assert LoggedAction.objects.count() == 1


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (b"x" * 31, "at most 30 characters"),
        (b"Dvo?\xe1k", "letter was lost"),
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


THREE = "Eva Malá\nJo Berg\nIda Berg"


@pytest.mark.parametrize(
    ("text", "heading"),
    [
        ("Attendees\nAnna\nBert", "Attendees"),
        (f"Présents\n{THREE}", "Présents"),
        (f"Name\n{THREE}\n\nBrno\nJan Malý", "Brno"),
        ("Name;Tel\nBrno\nEva Malá;1\nJo Berg;2\nIda Berg;3", "Brno"),
        ("Name\nAnna\nWaiting list\nBert", "Waiting list"),
        ("Anna\nBert\nFrom Brno:\nCleo", "From Brno:"),
    ],
)
def test_a_row_that_may_be_a_heading_is_asked_about(import_players, text, heading):
    with pytest.raises(CommandError, match=f"--skip .?{heading}"):
        import_players(text)
    assert club() == []
    import_players(text, skip=[heading])
    assert club() and heading not in club()
    assert "Added: 1." in import_players(text, keep=[heading])


@pytest.mark.parametrize(
    "text",
    [
        f"Name\nPepa\n{THREE}",
        f"{THREE}\nPepa",
        f"Pepa\n{THREE}\nHonza\nJan Malý\nEva Nová\nJo Nový",
        f"{THREE}\nPepa".replace("\n", "\n\n"),
        "Name;Tel\nEva Malá;1\nPepa;\nJo Berg;2\nIda Berg;3",
        "Pepa\nChristopher Guest",
    ],
)
def test_a_nickname_among_full_names_raises_no_question(import_players, text):
    import_players(text)
    assert "Pepa" in club()


def test_the_command_says_what_it_left_out_and_what_it_guessed(import_players):
    rows = [["Autumn"], ["Name", "Phone"], ["Eva Malá", 1], ["Juniors"], ["Jo Berg", 2], [None, 3]]
    said = import_players(workbook(List=rows, Notes=[["Bring cards"]]), skip=["juniors"])
    assert club() == ["Eva Malá", "Jo Berg"]
    assert "List, line 1, “Autumn”: Not taken for a name." in said
    assert "List, line 4, “Juniors”: Skipped." in said
    assert "List, line 6, “3”: Not taken for a name." in said
    assert "Columns left out: B (Phone).\nThe sheet “Notes” was left out." in said
    assert "Read as cp1250" in import_players("Jiří Dvořák\nŠárka Černá".encode("cp1250"))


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
    page = client.get("/organiser/roster/codes/?bare=1").text
    assert (page.count('class="slip"'), "These are slips" in page) == (70, False)
    monkeypatch.setattr(views, "SLIPS_A_PAGE", 50)
    assert "These are slips 1 to 50 of 70" in client.get("/organiser/roster/codes/?bare=1").text


@pytest.mark.parametrize(
    ("address", "query", "warning", "is_printed"),
    [
        ("http://127.0.0.1:8000", "", "Phones cannot open", False),
        ("http://localhost:8000", "", "Phones cannot open", False),
        ("http://192.168.1.7:8000", "", "only on the network that the laptop is on now", True),
        ("http://192.168.1.7:8000", "?bare=1", "work on any network", False),
        ("https://club.example.org", "", "", True),
    ],
)
def test_the_sheet_warns_of_an_address_that_members_may_not_reach(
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
