"""Nobody is crowned before the standings are settled, and nobody is uncrowned unasked."""

import re
from datetime import UTC, datetime

import pytest

from club.nights.models import Disagreement, Night, NightTable
from club.results.door import submit
from club.results.honours import NeedsAgreement
from club.results.matches import CorrectMatch, EnterMatch, Void
from club.results.merging import Merge
from club.results.nights import DescribeNight, OpenNight
from club.results.seasons import ChangeSeason, ReopenSeason
from club.site.models import LoggedAction
from club.standings.seasons import standings_of
from game.models import Match
from tests.nights.evening import Evening, browser_of
from tests.standings.nights import begin_night, deals_of, end_night, play_night
from tests.standings.results import (
    agreeing,
    end_season,
    enter,
    players,
    secretary,
    start_season,
)

pytestmark = pytest.mark.usefixtures("club_process")


def question(change):
    with pytest.raises(NeedsAgreement) as asked:
        submit(change, secretary())
    return asked.value


def moves(change):
    return [[tuple(mover) for mover in upset.movers] for upset in question(change).upsets]


def test_a_change_to_a_podium_shows_who_moves_and_waits_for_a_yes(club_process):
    season = start_season("League", best_nights=5)
    night = play_night(players("Anna", "Bert", "Cleo", "Dana"))
    end_season(season)
    [match], admin, logged = deals_of(night), browser_of(secretary()), LoggedAction.objects.count()
    path = f"/organiser/matches/{match.pk}/correct/"
    fields = {f"player_{row}": name for row, name in enumerate(["Bert", "Anna", "Cleo", "Dana"], 1)}
    club_process.topics.clear()
    page = admin.post(path, fields)
    assert "“League” would get another champion" in page.text and "The podium of" in page.text
    assert page.context["question"].upsets[0].movers == [("Bert", 2, 1), ("Anna", 1, 2)]
    assert (season.champions.get().username, LoggedAction.objects.count()) == ("Anna", logged)
    assert not club_process.topics
    sent_again = dict(re.findall(r'name="(player_\d|agreed)"\s+value="(\w+)"', page.text))
    assert admin.post(path, sent_again).status_code == 302
    assert season.champions.get().username == "Bert"
    assert club_process.topics >= {"night", "league", "results", f"match:{match.pk}"}


def test_a_yes_covers_only_the_moves_that_were_shown():
    a, b, c = players("Anna", "Bert", "Cleo")
    [match] = deals_of(play_night([a, b, c]))
    change = CorrectMatch(match.pk, {b.pk: 1, a.pk: 2, c.pk: 3})
    token = question(change).token
    agreeing(CorrectMatch(match.pk, {c.pk: 1, a.pk: 2, b.pk: 3}))
    with pytest.raises(NeedsAgreement):
        submit(change, secretary(), [token])


def test_what_moves_no_winner_or_is_not_settled_asks_nothing():
    a, b, c, d, e = players(*"ABCDE")
    night = play_night([a, b, c], [a, b, c], [d, e, c], [b, a, d, e])
    submit(CorrectMatch(deals_of(night)[0].pk, {a.pk: 1, b.pk: 2, c.pk: 2}), secretary())
    submit(Void(deals_of(begin_night([a, b]))[0].pk), secretary())


def test_every_way_to_another_champion_asks_first(club_process):
    a, b, c, twin = players("Anna", "Bert", "Cleo", "Bert K")
    club_process.set_clock(datetime(2025, 3, 1, 20, tzinfo=UTC))
    season = start_season("Spring")
    first = enter([a, c])
    club_process.let_pass(86400)
    night = play_night([a, c])
    enter([b, c])
    enter([b, c], [1, 1])
    enter([twin, c])
    end_season(season)
    assert season.champions.get() == a  # With 24 points, to Bert's 18 and his twin's 12.
    for change in (
        Void(first.pk),
        EnterMatch({b.pk: 1, c.pk: 2}, season.last_day),
        CorrectMatch(first.pk, {a.pk: 1, b.pk: 1}),
        CorrectMatch(first.pk, {a.pk: 1, c.pk: 2}, chooses_season=True),
        DescribeNight(night.pk, "", None),
        ChangeSeason(season.pk, "Spring", season.last_day, season.last_day, None),
        Merge(b, twin),
    ):
        assert moves(change)[-1][0] == ("Bert", 2, 1), change
    assert "Anna would not be champion" in question(ReopenSeason(season.pk)).side_effects[0]
    assert "Anna would not be" in question(OpenNight(Night(season=season))).side_effects[0]
    assert season.champions.get() == a


def test_django_admin_asks_too():
    [match] = deals_of(play_night(players("Anna", "Bert")))
    fields = {"action": "void", "_selected_action": match.pk}
    assert "The podium of" in browser_of(secretary()).post("/admin/game/match/", fields).text
    assert Match.objects.get().status == "finished"


def test_a_night_typed_the_next_day_stays_in_the_league_that_was_chosen(club_process):
    a, b = players("Anna", "Bert")
    club_process.set_clock(datetime(2025, 3, 1, 20, tzinfo=UTC))
    old = start_season("Old", best_nights=5)
    play_night([a, b], [a, b], [b, a])
    club_process.let_pass(7 * 86400)
    end_season(old)
    new = start_season("New", best_nights=5)
    club_process.let_pass(86400)
    night = play_night([b, a])
    submit(DescribeNight(night.pk, "", new, old.last_day), secretary())
    assert (old.champions.get(), standings_of(new).rows[0].name) == (a, "Bert")


def test_a_season_that_ends_during_its_night_names_its_champion_when_the_night_ends():
    season = start_season("League", best_nights=5)
    evening = Evening(2, real_cards=True, rounds_planned=1).start()
    end_season(season)
    assert not season.champions.exists()
    for path in ("/seasons/", f"/seasons/{season.pk}/", f"/seasons/{season.pk}/diplomas/"):
        assert "a night of this season is still open" in evening.page(path)
    evening.enter_round()
    assert season.champions.get().pk == evening.players[0]


@pytest.mark.parametrize("best_nights", [None, 5])
def test_a_night_is_kept_out_of_the_season_when_it_opens_or_later(best_nights):
    season = start_season("Season", best_nights=best_nights)
    evening = Evening(2, rounds_planned=1, season="").start()
    evening.play_round()
    end_season(season)
    agreeing(ReopenSeason(season.pk))
    assert standings_of(season).rows == []
    assert "counts for “Season”" in evening.tap("rename", season=season.pk)
    assert len(standings_of(season).rows) == 2
    evening.tap("rename", season="")
    assert standings_of(season).rows == []


def test_shortening_a_season_names_the_nights_that_would_leave_it(club_process):
    club_process.set_clock(datetime(2025, 3, 1, 20, tzinfo=UTC))
    night = end_night(begin_night(players("Anna", "Bert")))
    season = start_season("League", best_nights=5)
    assert Night.objects.get().season == season
    club_process.let_pass(86400)
    later = ChangeSeason(season.pk, "League", night.day.replace(day=2), None, 5)
    assert question(later).side_effects == [f"“{night}” would count for no season."]


def test_a_disputed_deal_is_no_podium_anywhere_until_it_is_decided():
    evening = Evening(2, real_cards=True, rounds_planned=1).start()
    evening.enter_round()
    evening.enter(NightTable.objects.get(), 2, evening.players[::-1], by=evening.players[1])
    night = f"/nights/{evening.id}/"
    paths = [night + each for each in ("", "share/", "share/page/", "diplomas/")]
    paths += ["/tv/stage/", "/nights/table/", "/leaderboard/?period=tonight"]
    assert all("Not final: a deal is disputed." in evening.page(path) for path in paths)
    shared = browser_of(None).get(f"{night}share/").context
    assert "disputed" in shared["picture"]["warning"] and "disputed" in shared["sheet"].as_text()
    assert "First place" not in evening.page(f"{night}diplomas/")
    evening.post(f"/organiser/night/decide/{Disagreement.objects.get().pk}/", {"accept": 0})
    assert not any("Not final" in evening.page(path) for path in paths)
    assert "First place" in evening.page(f"{night}diplomas/")
