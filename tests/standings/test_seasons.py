from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from club.members.models import Player
from club.results.matches import day_of
from club.site.models import Club, LoggedAction
from club.standings.models import Season
from club.standings.rebuild import rebuild
from tests.standings.nights import begin_night, end_night
from tests.standings.results import (
    finish,
    players,
    post_agreeing,
    void,
)
from tests.support.markup import one_line

pytestmark = pytest.mark.usefixtures("club_process")

PRAGUE = ZoneInfo("Europe/Prague")


def points(client, path):
    return [(line.name, line.points) for line in client.get(path).context["rows"]]


def start(admin, name, **fields):
    response = admin.post("/organiser/seasons/", {"name": name, **fields}, follow=True)
    return Season.objects.first(), response.text


def test_a_season_counts_only_its_own_matches_and_keeps_its_champion(admin, march):
    anna, bert, cleo = players("Anna", "Bert", "Cleo")
    march(1)
    finish([cleo, anna])
    march(2)
    spring, _ = start(admin, "Spring")
    finish([anna, bert, cleo])
    assert points(admin, "/leaderboard/?period=season") == [("Anna", 12), ("Bert", 6), ("Cleo", 0)]
    admin.post(f"/organiser/seasons/{spring.pk}/end/")
    finish([bert, anna])
    assert "No season is running" in admin.get("/leaderboard/?period=season").text
    assert points(admin, f"/seasons/{spring.pk}/") == [("Anna", 12), ("Bert", 6), ("Cleo", 0)]
    assert "Anna" in admin.get("/seasons/").text
    assert "Spring" in admin.get(f"/players/{anna.pk}/").text
    assert LoggedAction.objects.count() == 2


def test_the_title_follows_a_voided_match_and_can_be_shared(admin):
    anna, bert = players("Anna", "Bert")
    season, _ = start(admin, "Spring")
    matches = [finish(seated) for seated in ([anna, bert], [anna, bert], [bert, anna])]
    admin.post(f"/organiser/seasons/{season.pk}/end/")
    assert list(season.champions.all()) == [anna]
    void(matches[0])
    rebuild()
    assert set(season.champions.all()) == {anna, bert}


def test_one_season_runs_at_a_time_and_ending_can_be_undone(admin):
    season, _ = start(admin, "Spring")
    assert "still running" in start(admin, "Summer")[1]
    admin.post(f"/organiser/seasons/{season.pk}/end/")
    assert "already ended" in admin.post(f"/organiser/seasons/{season.pk}/end/", follow=True).text
    admin.post(f"/organiser/seasons/{season.pk}/reopen/")
    assert Season.running() == season


def test_a_season_can_reach_back_but_is_refused_a_day_in_the_last_one(admin):
    anna, bert = players("Anna", "Bert")
    finish([anna, bert])
    spring, _ = start(admin, "Spring", since="2020-01-01")
    assert points(admin, "/leaderboard/?period=season") == [("Anna", 12), ("Bert", 0)]
    admin.post(f"/organiser/seasons/{spring.pk}/end/")
    assert "recent day" in start(admin, "Summer", since="2999-01-01")[1]
    assert "ran until" in start(admin, "Summer", since="2020-01-01")[1]
    start(admin, "Summer", since=timezone.localdate())
    assert points(admin, "/leaderboard/?period=season") == []


def change(admin, season, **fields):
    path = f"/organiser/seasons/{season.pk}/"
    shown = {field.name: field.value() for field in admin.get(path).context["form"]}
    page = post_agreeing(admin, path, {key: value or "" for key, value in (shown | fields).items()})
    season.refresh_from_db()
    return page


def test_mended_dates_move_matches_and_titles_but_never_overlap(admin, march):
    anna, bert = players("Anna", "Bert")
    march(1)
    spring, _ = start(admin, "Sprnig")
    finish([anna, bert])
    march(8)
    finish([bert, anna])
    finish([bert, anna])
    admin.post(f"/organiser/seasons/{spring.pk}/end/")
    summer, _ = start(admin, "Summer")
    march(15)
    began = spring.first_day
    change(admin, spring, name="Spring")
    assert (spring.name, spring.first_day, spring.champions.get()) == ("Spring", began, bert)
    assert "ran until" in change(admin, summer, first_day="2025-03-07")
    assert "began on" in change(admin, spring, last_day="2025-03-09", name="Lost")
    assert "before the first" in change(admin, spring, last_day="2025-02-01")
    change(admin, spring, last_day="2025-03-06")
    assert (spring.name, spring.last_day.day, spring.champions.get()) == ("Spring", 6, anna)
    assert "ran until" in change(admin, summer, first_day="2025-03-05")
    change(admin, summer, first_day="2025-03-07")
    assert points(admin, f"/seasons/{summer.pk}/") == [("Bert", 24), ("Anna", 0)]
    assert "began on" in change(admin, spring, last_day="2025-03-08")
    assert "Renamed the season" in admin.get("/organiser/log/").text


def test_dates_after_midnight_are_the_calendars_but_an_evening_stays_whole(admin, march):
    anna, bert = players("Anna", "Bert")
    march(2, hour=1)
    spring, _ = start(admin, "Spring", since="2025-03-02")
    march(9, hour=1)
    late = finish([anna, bert])
    admin.post(f"/organiser/seasons/{spring.pk}/end/")
    assert "2 March 2025 – 9 March 2025" in one_line(admin.get("/seasons/").text)
    assert day_of(late) == date(2025, 3, 9)
    change(admin, spring, last_day="2025-03-08")
    assert (spring.last_day.day, spring.champions.get()) == (8, anna)
    assert start(admin, "Summer", counts="nights", best_nights=5)[0].first_day.day == 9


def test_a_league_begun_after_midnight_takes_in_the_night_that_is_on(admin, march):
    march(8)
    night = begin_night(players("Anna", "Bert"))
    march(9, hour=1)
    league, _ = start(admin, "League", counts="nights", best_nights=5)
    end_night(night)
    assert (league.first_day.day, league.nights.count()) == (8, 1)


def test_only_a_running_season_changes_its_scoring_and_only_an_empty_one_goes(admin):
    spring, _ = start(admin, "Spring")
    finish(players("Anna", "Bert"))
    admin.post(f"/organiser/seasons/{spring.pk}/end/")
    summer, _ = start(admin, "Summer")
    for season in (spring, summer):
        change(admin, season, counts="nights", best_nights=5)
        admin.post(f"/organiser/seasons/{season.pk}/remove/")
    assert (spring.best_nights, summer.best_nights) == (None, 5)
    assert list(Season.objects.all()) == [spring]


def test_only_admins_manage_seasons(client):
    client.force_login(Player.objects.create_user("Stew", is_staff=True))
    for path in (
        "seasons/",
        "seasons/1/",
        "seasons/1/end/",
        "result/season/",
        "result/season/1/remove/",
    ):
        assert client.post(f"/organiser/{path}", {"name": "Mine"}).status_code == 403


def test_tonight_runs_past_midnight_in_the_clubs_zone(client, club_process):
    Club(pk=1, time_zone="Europe/Prague").save()
    anna, bert, cleo = players("Anna", "Bert", "Cleo")

    def at(day, hour, minute=0):
        club_process.set_clock(datetime(2025, 3, day, hour, minute, tzinfo=PRAGUE))

    at(29, 5, 59)
    finish([cleo, anna])
    at(29, 22)
    finish([anna, bert])
    at(30, 0, 30)
    finish([anna, bert])
    at(30, 5, 59)  # The clocks have gone forward in between.
    assert points(client, "/leaderboard/?period=tonight") == [("Anna", 24), ("Bert", 0)]
    at(30, 6)
    assert points(client, "/leaderboard/?period=tonight") == []
