"""Seasons of club nights. The figures are worked out by hand, from 12, 6 and 0 at a table of 3."""

import re
from datetime import date, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import translation
from django.utils.html import strip_tags

from club.account.own_data import own_data
from club.members.models import Player
from club.nights.models import Night
from club.nights.rounds import follow_clock
from club.nights.wording import remark
from club.organiser import player_actions
from club.results.matches import CorrectMatch
from club.results.merging import Merge
from club.results.nights import PlanRounds
from club.results.totals import Finisher, SaveEarlierSeason
from club.roster.exporting import export
from club.standings.models import Placing, Season
from club.standings.seasons import standings_of
from game.models import Match
from game.signals import housekeeping
from tests.members.people import text
from tests.standings.nights import begin_night, deals_of, end_night, play_night
from tests.standings.results import (
    agreeing,
    end_season,
    finish,
    players,
    post_agreeing,
    start_season,
    void,
)

pytestmark = pytest.mark.usefixtures("club_process")


def table(season):
    def shown(score):
        return "-" if not score else f"({score.points:g})" if score.dropped else f"{score.points:g}"

    return [
        (row.rank, row.name, f"{row.points:g}", " ".join(map(shown, row.scores)))
        for row in standings_of(season).rows
    ]


def olga():
    return Player.objects.get(username="Olga")


def test_the_best_nights_count_whatever_their_length(client):
    a, b, c = players("Anna", "Bert", "Cleo")
    season = start_season("League", best_nights=2)
    play_night([a, b, c])
    play_night([b, a, c], [b, c, a], [a, b, c])
    play_night([c, b], [b, c])
    finish([c, a, b])
    assert table(season) == [
        (1, "Anna", "18", "12 6 -"),
        (2, "Bert", "16", "6 10 (6)"),
        (3, "Cleo", "8", "(0) 2 6"),
    ]
    for path in (f"/seasons/{season.pk}/", "/leaderboard/?period=season&sort=-wins"):
        assert "<del>6.00</del>" in client.get(path).text
    with translation.override("cs"):
        assert "<del>6,00</del>" in client.get(path, headers={"accept-language": "cs"}).text


def test_rounding_does_not_part_equal_sums():
    a, b, c, d = players("Anna", "Bert", "Cleo", "Dana")
    season = start_season("League", best_nights=3)
    play_night([c, d, a, b], [c, d], [c, d])
    play_night([c, d, a, b], [c, d], [c, d])
    play_night([c, b, d, a], [c, d], [c, d])
    assert table(season)[2:] == [
        (3, "Bert", "2.67", "0 0 2.67"),
        (4, "Anna", "2.67", "1.33 1.33 0"),
    ]


def test_level_points_say_what_decided():
    a, b, c, d, e = players("Anna", "Bert", "Cleo", "Dana", "Emil")
    season = start_season("League", best_nights=5)
    play_night([a, b, c])
    play_night([d, b, e])
    assert [(row.rank, row.name, remark(row)) for row in standings_of(season).rows] == [
        (1, "Anna", "Ahead on nights won"),
        (1, "Dana", "Ahead on nights won"),
        (3, "Bert", ""),
        (4, "Cleo", ""),
        (4, "Emil", ""),
    ]
    play_night([a, c, b])
    play_night([a, c, b])
    play_night([a, b, e, d])  # 12, 8, 4 and 0.
    play_night([a, b, e, d])
    play_night([a, d, e, b])
    cleo, emil = [row for row in standings_of(season).rows if row.name in ("Cleo", "Emil")]
    assert (cleo.points, remark(cleo)) == (12, "Ahead on the best night")
    assert (emil.points, emil.rank) == (12, cleo.rank + 1)


def test_an_ended_league_follows_a_correction_and_a_void(admin):
    a, b, c = players("Anna", "Bert", "Cleo")
    season = start_season("League", best_nights=2)
    first, second = deals_of(play_night([a, b, c], [a, c, b]))
    end_season(season)
    season.refresh_from_db()
    play_night([c, b, a])
    assert list(season.champions.all()) == [a]
    agreeing(CorrectMatch(first.pk, {c.pk: 1, b.pk: 2, a.pk: 3}), olga())
    assert table(season) == [(1, "Cleo", "9", "9"), (2, "Anna", "6", "6"), (3, "Bert", "3", "3")]
    assert list(season.champions.all()) == [c]
    void(first)
    assert list(season.champions.all()) == [a]
    void(second)
    assert standings_of(season).nights == [] and not season.champions.exists()


def test_a_night_counts_only_while_it_is_over():
    a, b = players("Anna", "Bert")
    night = play_night([a, b])
    season = start_season("League", best_nights=2)
    assert table(season)[0] == (1, "Anna", "12", "12")
    agreeing(PlanRounds(night.pk, 2))
    assert table(season) == []


@pytest.mark.parametrize("wrong_day", [1, 28])
def test_a_night_begun_on_a_wrong_clock_gets_the_corrected_date(march, wrong_day):
    march(wrong_day)
    night = begin_night(players("Anna", "Bert"))
    march(15)
    follow_clock(timedelta(days=15 - wrong_day))
    assert end_night(night).day == date(2025, 3, 15)


def test_tonight_puts_the_final_before_the_points(client):
    a, b, c = players("Anna", "Bert", "Cleo")
    begin_night([a, b, c], [b, a], final_size=2)
    page = client.get("/leaderboard/?period=tonight")
    assert [row.name for row in page.context["rows"]] == ["Bert", "Anna", "Cleo"]
    figures = re.findall(r'main-figure">(.*?)</td>', page.text, re.DOTALL)
    assert [strip_tags(each).strip() for each in figures] == ["Final: 12", "Final: 0", "0"]


def test_nights_from_before_leagues_and_merged_players_are_caught_up(admin):
    a, b, twin = players("Anna", "Bert", "Anna K")
    season = start_season("League", best_nights=2)
    play_night([a, b])
    play_night([twin, b])
    Placing.objects.filter(night=Night.objects.first()).delete()
    Night.objects.first().revise()
    agreeing(SaveEarlierSeason(1999, "", [Finisher(twin, 1, None)]))
    agreeing(Merge(a, twin), olga())
    housekeeping.send(None)
    assert table(season) == [(1, "Anna", "24", "12 12"), (2, "Bert", "0", "0 0")]
    assert own_data(a)["earlier_titles"] == [{"year": 1999, "title": ""}]
    assert [place["rank"] for place in own_data(a)["night_places"]] == [1, 1]


def test_the_form_suggests_a_league_to_a_club_that_holds_nights(admin):
    def suggested():
        form = admin.get("/organiser/seasons/").context["form"]
        return {field.name: field.value() or "" for field in form}

    assert suggested()["counts"] == "matches"
    play_night(players("Anna", "Bert"))
    assert "required" in admin.post("/organiser/seasons/", suggested() | {"best_nights": ""}).text
    admin.post("/organiser/seasons/", suggested())
    assert Season.running().best_nights == 10


def test_tonight_is_the_night_that_is_on(client):
    a, b, c = players("Anna", "Bert", "Cleo")
    finish([c, a])
    begin_night([a, b], [a, b], name="Cup")
    page = client.get("/leaderboard/?period=tonight&sort=-change")
    lines = page.context["rows"]
    assert [(line.name, line.points, line.played) for line in lines] == [
        ("Bert", 0, 2),
        ("Anna", 24, 2),
    ]
    assert lines[0].rating - 1500 == lines[0].change < 0 and "Cup" in page.text


def test_a_profile_lists_placings_and_titles(client):
    a, b = players("Anna", "Bert")
    play_night([a, b], name="Christmas Cup")
    for _ in range(8):
        play_night([b, a])
    page = text(client.get(f"/players/{a.pk}/"))
    assert "Played: 9 · Won: 1" in page and page.count("<strong>2</strong> of 2") == 8
    assert page.count("Christmas Cup") == 1 and "Durak of the night" in page
    assert text(client.get(f"/players/{a.pk}/?nights")).count("Christmas Cup") == 2


def test_more_nights_and_players_cost_no_more_queries(client):
    everyone = players(*"ABCDEFGH")
    start_season("League", best_nights=2)

    def queries():
        with CaptureQueriesContext(connection) as counted:
            for path in ("/leaderboard/?period=season", f"/players/{everyone[0].pk}/"):
                client.get(path)
        return len(counted)

    play_night(everyone[:2])
    queries()
    few = queries()
    for other in everyone[2:]:
        play_night([everyone[0], other], name="Cup")
    assert queries() == few


def test_a_suspended_champion_is_marked(admin):
    a, b = players("Anna", "Bert")
    season = start_season("League", best_nights=2)
    play_night([a, b])
    end_season(season)
    paths = ("/seasons/", f"/seasons/{season.pk}/", f"/players/{a.pk}/")
    assert not any("Suspended" in admin.get(path).text for path in paths)
    player_actions.suspend(olga(), a)
    assert all("Suspended" in admin.get(path).text for path in paths)


def test_a_night_entered_from_paper_is_dated_without_leaving_its_season(admin, march):
    a, b = players("Anna", "Bert")
    march(1)
    spring = start_season("Spring", best_nights=2)
    march(8)
    end_season(spring)
    summer = start_season("Summer")
    march(15)
    play_night([b, a])
    night = play_night([a, b], [b, a])
    counted, voided = deals_of(night)
    void(voided)

    def move(day, **fields):
        return post_agreeing(admin, f"/organiser/night/{night.pk}/rename/", {"day": day, **fields})

    assert "not come yet" in move("2025-03-16")
    page = move("2025-03-04", season=summer.pk)
    assert "Club night, 4 March 2025" in page and "The night counts for “Summer”." in page
    assert [(m.status, m.ended_at.day) for m in deals_of(night)] == [("finished", 4), ("void", 4)]
    assert [row.points for row in standings_of(summer).rows] == [12, 12]
    assert not spring.champions.exists() and b"1,Bert" in export("night")
    move("2025-03-04", season=spring.pk)
    assert [row.points for row in standings_of(summer).rows] == [12, 0]
    assert spring.champions.get() == a
    Match.objects.filter(pk=counted.pk).update(kind="rated", deal={})
    assert "Club night, 4 March 2025" in move("2025-03-10")
