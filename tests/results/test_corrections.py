"""Correcting entered results, and entering them with an earlier date."""

import random
from datetime import date

import pytest

from club.members.models import Player
from club.results import identity
from club.results.matches import CorrectMatch, places_in
from club.standings import leaderboard
from club.standings.models import Season, Standing
from club.standings.ratings import differences_from_rebuild
from club.standings.rebuild import rebuild
from club.standings.seasons import standings_of
from game.models import Match
from tests.members.people import text
from tests.standings.nights import deals_of, play_night
from tests.standings.results import (
    agreeing,
    board,
    end_season,
    enter,
    finish,
    players,
    post_agreeing,
    start_season,
    void,
)

pytestmark = [pytest.mark.usefixtures("club_process"), pytest.mark.postgresql]


def form(*names, **fields):
    return {f"player_{row}": name for row, name in enumerate(names, 1)} | fields


def seats(match):
    return [(seat.name, seat.place) for seat in match.seats.all()]


def test_a_steward_corrects_players_and_places_and_all_else_stays(client):
    client.force_login(Player.objects.create_user("Stew", is_staff=True))
    anna, bert, cleo, dana = players("Anna", "Bert", "Cleo", "Dana")
    season = start_season("Spring")
    match = enter([anna, bert, cleo], [1, 2, 3])
    end_season(season)
    finish([anna, dana])
    path = f"/organiser/matches/{match.pk}/correct/"
    for page in ("/organiser/matches/", f"/matches/{match.pk}/"):
        assert path in client.get(page).text
    assert 'value="Cleo"' in client.get(path).text
    assert "Club nights</h1>" in post_agreeing(
        client, f"{path}?next=/nights/", form("Cleo", "Bert", "Dana")
    )
    assert "rating-change" in client.get(f"/matches/{match.pk}/").text
    now = Match.objects.get(pk=match.pk)
    assert seats(now) == [("Dana", 3), ("Bert", 2), ("Cleo", 1)]
    assert (now.ended_at, now.sequence) == (match.ended_at, match.sequence)
    assert list(season.champions.all()) == [cleo] and board()["Anna"].played == 1
    client.force_login(Player.objects.create_superuser("Olga"))
    log = text(client.get("/organiser/log/"))
    for line in ("Cleo has place 1, not 3", "Anna did not play", "Dana played, and has place 3"):
        assert line in log
    again = client.post(path, form("Cleo", "Bert", "Dana"), follow=True)
    assert "Nothing was changed" in again.text


def test_the_size_can_change_and_an_erased_player_can_stay_but_not_be_added(admin):
    anna, bert, cleo, dana = players("Anna", "Bert", "Cleo", "Dana")
    match = enter([anna, bert, cleo], [1, 2, 3])
    identity.erase(cleo)
    identity.erase(dana)
    path = f"/organiser/matches/{match.pk}/correct/"
    assert "has been erased" in admin.post(path, form("Bert", dana.username)).text
    admin.post(path, form("", "Bert", cleo.username, place_2=3, place_3=3))
    match.refresh_from_db()
    assert (match.size, seats(match)) == (2, [("Bert", 1), (cleo.username, 1)])


def test_only_stewards_correct_and_only_what_was_entered_and_counts(admin):
    anna, bert = players("Anna", "Bert")
    dealt, struck = finish([anna, bert]), enter([anna, bert], [1, 2])
    void(struck)
    for match, reason in ((dealt, "played on phones"), (struck, "is void")):
        path = f"/organiser/matches/{match.pk}/correct/"
        assert reason in admin.post(path, form("Bert", "Anna"), follow=True).text
        assert seats(match) == [("Anna", 1), ("Bert", 2)]
    admin.force_login(anna)
    assert admin.post(path, form("Bert", "Anna")).status_code == 403


def test_an_unrated_result_stays_unrated(client):
    anna, bert = players("Anna", "Bert")
    [match] = deals_of(play_night([anna, bert], rated=False))
    agreeing(CorrectMatch(match.pk, {anna.pk: 2, bert.pk: 1}))
    assert seats(Match.objects.get()) in ([("Anna", 2), ("Bert", 1)], [("Bert", 1), ("Anna", 2)])
    assert board() == {} and "only its places" in client.get(f"/matches/{match.pk}/").text


def test_an_earlier_date_counts_in_the_season_that_ended_that_day(admin, march):
    anna, bert = players("Anna", "Bert")
    march(1)
    spring = start_season("Spring")
    finish([anna, bert])
    march(8)
    end_season(spring)
    start_season("Summer")
    march(15)
    finish([anna, bert])
    for _ in range(2):
        page = post_agreeing(admin, "/organiser/result/", form("Bert", "Anna", day="2025-03-08"))
    assert 'value="2025-03-08"' in page and "It counts for “Spring”." in page
    for day, reason in (("2025-03-16", "not come yet"), ("0025-03-01", "too long ago")):
        assert reason in admin.post("/organiser/result/", form("Bert", "Anna", day=day)).text
    rebuild()
    assert list(spring.champions.all()) == [bert]
    for period in ("season", "tonight"):
        lines = admin.get(f"/leaderboard/?period={period}").context["rows"]
        assert (lines[0].name, lines[0].played, lines[0].points) == ("Anna", 1, 12)


def test_todays_date_reaches_a_season_that_has_just_ended(admin, march):
    _, bert = players("Anna", "Bert")
    march(1)
    spring = start_season("Spring")
    march(8)
    end_season(spring)
    assert "counts for no season" in post_agreeing(
        admin, "/organiser/result/", form("Anna", "Bert")
    )
    post_agreeing(admin, "/organiser/result/", form("Bert", "Anna", day="2025-03-08"))
    rebuild()
    assert list(spring.champions.all()) == [bert]


def test_a_wrong_date_is_corrected_and_the_next_result_is_still_this_seasons(admin, march):
    anna, bert = players("Anna", "Bert")
    march(1)
    spring = start_season("Spring")
    march(8)
    match = enter([bert, anna], [1, 2])
    end_season(spring)
    summer = start_season("Summer")
    march(15)
    path = f"/organiser/matches/{match.pk}/correct/"
    assert 'value="2025-03-08"' in admin.get(path).text
    assert "not come yet" in admin.post(path, form("Anna", "Bert", day="2025-03-16")).text
    assert seats(match) == [("Bert", 1), ("Anna", 2)]
    for day, champions in (("2025-03-15", []), ("2025-03-02", [bert]), ("2025-02-02", [])):
        post_agreeing(admin, path, form("Bert", "Anna", day=day))
        rebuild()
        assert list(spring.champions.all()) == champions
    assert "it was on 2025-02-02, not 2025-03-02" in text(admin.get("/organiser/log/"))
    finish([anna, bert])
    summer.refresh_from_db()
    assert [(row.name, row.points) for row in standings_of(summer).rows] == [
        ("Anna", 12),
        ("Bert", 0),
    ]


def test_a_nights_deal_keeps_its_date(admin):
    [match] = deals_of(play_night(players("Anna", "Bert")))
    path = f"/organiser/matches/{match.pk}/correct/"
    assert 'name="day"' not in admin.get(path).text
    post_agreeing(admin, path, form("Bert", "Anna", day="2025-03-01"))
    assert Match.objects.get().ended_at == match.ended_at and ("Bert", 1) in seats(match)


@pytest.mark.parametrize("seed", range(3))
def test_results_entered_late_or_misdated_give_what_they_would_have_on_the_day(march, seed):
    rng, everyone = random.Random(seed), players(*"ABCDE")
    results = {day: rng.sample(everyone, 3) for day in range(1, 21)}

    def standings_if_late(late):
        Match.objects.all().delete()
        Standing.objects.all().delete()
        Season.objects.all().delete()
        for day, seated in results.items():
            march(day, 12)
            if day in (7, 12):
                end_season(Season.running())
            if day in (3, 7, 15):
                start_season(str(day), None)
            march(day)
            if day not in late:
                enter(seated)
        march(25)
        for day in late:
            match = enter(results[day], day=date(2025, 3, day if day % 2 else rng.randint(1, 25)))
            agreeing(CorrectMatch(match.pk, places_in(match), date(2025, 3, day)))
        rebuild()
        assert not differences_from_rebuild()
        return leaderboard.all_time(), [standings_of(season) for season in Season.objects.all()]

    # On a season's last day, a late result is taken to be that season's.
    late = rng.sample(sorted(results.keys() - {7, 12}), 10)
    assert standings_if_late([]) == standings_if_late(late)
