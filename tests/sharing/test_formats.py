"""Text, page, CSV and diplomas. The figures follow by hand from 12, 6 and 0 at a table of 3."""

import csv
import io
import re
from datetime import UTC, datetime
from html import escape

import pytest
from django.core.management import CommandError, call_command

from club.members.models import Player
from club.nights.models import Night
from club.roster.exporting import export
from club.site.models import Club
from tests.standings.nights import begin_night, play_night
from tests.standings.results import end_season, finish, players, start_season

pytestmark = pytest.mark.usefixtures("club_process")

MARKUP, FORMULA, HEBREW = "</textarea></script><b>&", "=1+1", "שרה"


@pytest.fixture
def three():
    return players("Anna", "Bert", "Cleo")


@pytest.fixture
def tournament(three, club_process):
    """Anna qualifies first with 18 points, and loses the final to Bert, who had 12."""
    a, b, c = three
    club_process.set_clock(datetime(2025, 12, 19, 18, tzinfo=UTC))
    return play_night([a, c, b], [b, a, c], [b, a], name="Winter Cup", final_size=2)


def rows_of(content, delimiter=","):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=delimiter))


def copied(client, owner, **headers):
    return client.get(f"{owner.get_absolute_url()}share/", headers=headers).context["sheet"]


def diplomas(client, owner, group=""):
    page = client.get(f"{owner.get_absolute_url()}diplomas/?for={group}").text
    found = re.findall(r'diploma-place">(.*?)</p>\s*<h2[^>]*>(.*?)</h2>', page, re.DOTALL)
    return [(place.strip(), name) for place, name in found]


def test_a_tournament_as_text_gives_the_figure_that_decided_each_place(client, tournament):
    assert copied(client, tournament).as_text().splitlines() == [
        *("Pepan Durak", "Winter Cup", "19 December 2025", ""),
        *("1. Bert – Final: 12", "2. Anna – Final: 0", "3. Cleo – 6", ""),
        *("The final decides places 1 to 2.", "Durak of the night: Cleo"),
    ]


def test_a_tournaments_picture_and_page_stress_the_figure_that_decided(client, tournament):
    picture = client.get(f"/nights/{tournament.pk}/share/").context["picture"]
    assert picture["labels"] == ["Final", "Points", "Wins"]
    assert [row["figures"][row["bold"]] for row in picture["rows"]] == ["12", "0", "6"]
    page = client.get(f"/nights/{tournament.pk}/share/page/").text
    assert re.findall(r'deciding">\s*(\d+)', page) == ["12", "0", "6"]


def test_ties_below_the_first_places_are_explained_once(client):
    a, b, c, d, e, f, g, h = players(*"ABCDEFGH")
    sheet = copied(client, play_night([a, e], [b, f], [c, f], [d, f], [e, g, h]))
    assert [(row.rank, row.name, row.remark) for row in sheet.rows] == [
        (1, "A", "Ahead on opponents’ points"),
        *((2, name, "Ahead on fewer last places") for name in "BCD"),
        *((5, "E", ""), (6, "G", ""), (7, "H", ""), (8, "F", "")),
    ]
    assert sheet.notes[-1].startswith("Level points: wins decide")


def test_a_tournament_as_csv_and_its_matches_rounds(three, tournament):
    assert [",".join(row) for row in rows_of(export("night"))] == [
        "rank,name,points,wins,durak,opponents,final,round_1,round_2",
        "1,Bert,12,1,1,12,12,0,12",
        "2,Anna,18,1,0,9,0,12,6",
        "3,Cleo,6,0,1,15,,6,0",
    ]
    finish(three)
    night = str(tournament.pk)
    assert [row[-3:-1] for row in rows_of(export("matches"))] == [
        *(["night", "round"], [night, "1"], [night, "2"], [night, "final"], ["", ""])
    ]


def test_a_league_shows_its_dates_and_what_was_dropped(client, three):
    a, b, c = three
    season = start_season("League", best_nights=1)
    play_night([a, b, c])
    play_night([b, a], [b, a], [b, a], [b, a], [b, a], [a, b], [a, b], [a, b])
    # Half past midnight in the club's zone.
    Club.objects.create(time_zone="Asia/Tokyo")
    Night.objects.update(opened_at=datetime(2025, 3, 1, 15, 30, tzinfo=UTC))
    assert [";".join(row) for row in rows_of(export("season", ";"), ";")] == [
        "rank;name;points;played;wins;dropped;2025-03-02;2025-03-02 (2)",
        "1;Anna;12;2;1;4,5;12;4,5",
        "2;Bert;7,5;2;1;6;6;7,5",
        "3;Cleo;0;1;0;;0;",
    ]
    page = client.get(f"/seasons/{season.pk}/share/page/", headers={"accept-language": "de"}).text
    assert re.findall("<s>(.*?)</s>", page) == ["4,50", "6,00"]
    assert "Noch nicht endgültig: Es wird noch gespielt." in page


def test_the_command_exports_the_latest_or_the_one_asked_for(three, capfdbinary):
    def winner(*arguments):
        call_command("export", *arguments)
        return rows_of(capfdbinary.readouterr().out)[1][1]

    for what, reason in (("night", "No night has been played"), ("season", "No season has been")):
        with pytest.raises(CommandError, match=reason):
            winner(what)
    season = start_season("Spring")
    first = play_night(three)
    end_season(season)
    start_season("Autumn")
    play_night(three[::-1])
    Night.objects.create()
    assert (winner("night"), winner("night", str(first.pk))) == ("Cleo", "Anna")
    assert (winner("season"), winner("season", str(season.pk))) == ("Cleo", "Anna")
    for arguments, reason in (
        (["night", "99999"], "no such night"),
        (["season", "9" * 30], "ID"),
        (["players", "1"], "Only a night or a season"),
    ):
        with pytest.raises(CommandError, match=reason):
            winner(*arguments)


def test_names_stay_text(client):
    Club.objects.create(name=MARKUP)
    season = start_season(MARKUP, best_nights=3)
    night = play_night(players(MARKUP, FORMULA, HEBREW), name='"/\\' + MARKUP)
    end_season(season)
    for owner, what in ((night, "night"), (season, "season")):
        for path in ("share/", "share/page/", "diplomas/"):
            answer = client.get(owner.get_absolute_url() + path)
            assert escape(MARKUP) in answer.text and "<b>&" not in answer.text
        saved = client.get(f"{owner.get_absolute_url()}share/page/")["Content-Disposition"]
        assert re.fullmatch(r'attachment; filename="textareascriptb-[-\d]{10}\.html"', saved)
        assert f"3. \u2068{HEBREW}\u2069 – 0" in copied(client, owner).as_text()
        assert [row[1] for row in rows_of(export(what))[1:]] == [MARKUP, "'=1+1", HEBREW]


def test_a_saved_page_refers_to_nothing_outside_itself(client, tournament):
    page = client.get(f"/nights/{tournament.pk}/share/page/").text
    assert "Winter Cup" in page and "--felt:" in page
    assert not re.search(r"<script|<link|href=|src=|url\(|@import", page)


def test_diplomas_follow_the_final_and_skip_the_erased(client, tournament):
    podium = [("First place", "Bert"), ("Second place", "Anna"), ("Third place", "Cleo")]
    assert diplomas(client, tournament) == podium
    assert diplomas(client, tournament, "durak") == [("Durak of the night", "Cleo")]
    Player.objects.filter(username="Anna").update(erased=True)
    assert diplomas(client, tournament, "all") == [podium[0], podium[2]]


def test_standings_that_may_still_change_say_so_and_earn_no_diploma(client, three):
    night = begin_night(three)
    assert copied(client, night).not_final == "Not final: play is still going on."
    assert diplomas(client, night) == []


def test_nothing_played_is_nothing_to_share(client):
    for owner in (Night.objects.create(), start_season("New", best_nights=3)):
        assert "no standings to share" in client.get(f"{owner.get_absolute_url()}share/").text
    assert client.get("/nights/99999/share/page/").status_code == 404


def test_a_crowd_gets_a_picture_of_its_top_that_says_what_it_leaves_out(client):
    crowd = players(*(f"Player {number}" for number in range(42)))
    night = play_night(*(crowd[first : first + 3] for first in range(0, 42, 3)))
    picture = client.get(f"/nights/{night.pk}/share/").context["picture"]
    assert len(picture["rows"]) == 40
    assert picture["notes"][0] == "… and 2 more players"
    assert {(line["rank"], line["remark"]) for line in picture["rows"]} == {
        *((1, ""), (15, ""), (29, ""))
    }


def test_every_night_and_season_has_its_csv_on_its_own_page(client, three):
    ended = start_season("Spring", best_nights=2)
    night = play_night(three)
    end_season(ended)
    start_season("Summer", best_nights=2)
    play_night(three[::-1])
    for owner, what in ((night, "night"), (ended, "season")):
        address = f"{owner.get_absolute_url()}standings.csv"
        assert address in client.get(owner.get_absolute_url()).text
        assert client.get(address).content == export(what, ",", owner.pk)
        german = client.get(address, headers={"accept-language": "de"})
        assert rows_of(german.content, ";")[1][:2] == ["1", "Anna"]
