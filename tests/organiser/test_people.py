"""Members, guests and former members: in the standings, in the list, and at the door."""

import csv
import io
from datetime import date

import pytest

from club.account.own_data import own_data
from club.members.models import Player
from club.nights.attendance import present_ids
from club.results.merging import Merge
from club.results.seasons import ReopenSeason
from club.roster.exporting import export
from club.standings import leaderboard, visits
from club.standings.seasons import standings_of
from tests.members.people import STEWARD, device, fresh, member, text
from tests.nights.evening import Evening
from tests.standings.nights import play_night
from tests.standings.results import agreeing, end_season, enter, finish, players, start_season
from tests.support.forms import shown_fields

pytestmark = pytest.mark.usefixtures("club_process")


def make(client, status, *people):
    fields = {"do": status, "player": [each.pk for each in people]}
    return text(client.post("/organiser/players/ticked/", fields, follow=True))


def names_in(season):
    return [row.name for row in standings_of(season).rows]


def listed(client, **query):
    return [row.player.username for row in client.get("/organiser/players/", query).context["page"]]


@pytest.mark.parametrize("best_nights", [2, None])
def test_a_guest_wins_a_night_and_brings_only_the_running_season_along(laptop, best_nights):
    gita, anna, bert = players("Gita", "Anna", "Bert")
    make(laptop, "guest", gita)
    spring = start_season("Spring", best_nights)
    assert play_night([gita, anna, bert]).placings.get(rank=1).player == gita
    end_season(spring)
    summer = start_season("Summer", best_nights)
    play_night([gita, bert, anna])
    assert (names_in(spring), names_in(summer)) == (["Anna", "Bert"], ["Bert", "Anna"])
    assert leaderboard.all_time()[0].name == "Gita"
    assert "Gita" not in laptop.get("/leaderboard/?period=all").text
    assert "Gita" in laptop.get("/leaderboard/?period=all&everyone=1").text

    make(laptop, "member", gita)
    make(laptop, "guest", anna)
    assert (names_in(spring), names_in(summer)) == (["Anna", "Bert"], ["Gita", "Bert"])
    make(laptop, "member", anna)
    make(laptop, "former", anna)
    assert names_in(spring) == ["Anna", "Bert"] and spring.champions.get() == anna


def test_a_reopened_season_follows_statuses_again(laptop, anna, bert):
    season = start_season("Spring", 2)
    play_night([anna, bert])
    end_season(season)
    make(laptop, "guest", anna)
    agreeing(ReopenSeason(season.pk))
    assert names_in(fresh(season)) == ["Bert"]


def test_merging_a_guest_with_a_member_moves_no_title_unasked(laptop, anna, bert):
    [visitor] = players("B. Visitor")
    make(laptop, "guest", visitor)
    season = start_season("Spring", 3)
    for order in ([anna, bert], [visitor, anna], [visitor, anna]):
        play_night(order)
    end_season(season)
    assert 'name="agreed"' in laptop.post(f"/organiser/merge/{visitor.pk}/{bert.pk}/").text
    assert season.champions.get() == anna
    agreeing(Merge(visitor, bert))
    assert fresh(visitor).membership == "member" and season.champions.get() == visitor


def test_a_former_member_keeps_their_history_and_leaves_the_lists(laptop, anna, bert):
    finish([anna, bert])
    make(laptop, "former", anna)
    assert "Anna" in laptop.get(f"/players/{bert.pk}/").text
    assert (
        "Anna" not in laptop.get("/names.json?q=ann").text
        and "Bert" in laptop.get("/names.json?q=be").text
    )
    ticks = Evening(0).client.get("/organiser/night/").context["absent"]
    assert [name for _, name in ticks] == ["Bert", "Olga", "Steward"]


def test_the_list_sorts_and_filters(laptop, march):
    anna, bert, cleo, dora = players("Anna", "Bert", "Cleo", "Dora")
    march(1)
    start_season("League", 2)
    enter([cleo, bert], day=date(2025, 2, 10))
    march(9)
    play_night([dora, anna])
    make(laptop, "guest", dora)
    laptop.force_login(Player.objects.named("Olga"))
    assert listed(laptop, absent="2025-03-01") == ["Bert", "Cleo", "Olga"]
    assert listed(laptop, status="guest") == ["Dora"]
    assert listed(laptop, sort="came") == ["Anna", "Dora", "Bert", "Cleo", "Olga"]
    assert listed(laptop, sort="rating")[:2] == ["Cleo", "Dora"]
    assert listed(laptop, sort="-nights")[-2:] == ["Dora", "Anna"]
    rows = csv.DictReader(io.StringIO(export("players").decode("utf-8-sig")))
    assert [(row["membership"], row["last_came"]) for row in rows][2:] == [
        *(("member", "2025-02-10"), ("guest", "2025-03-09"), ("member", ""))
    ]


def test_a_note_is_for_admins_and_the_persons_own_data(laptop, anna):
    steward, path = device(member("Stefan", **STEWARD)), f"/organiser/players/{anna.pk}/"
    laptop.post(f"{path}note/", {"note": "<i>Owes 20"})
    assert steward.post(f"{path}note/", {"note": "Paid"}).status_code == 403
    for page in (path, "/organiser/players/"):
        assert "&lt;i&gt;Owes" in laptop.get(page).text and "Owes" not in steward.get(page).text
    assert (
        "Owes" not in laptop.get("/organiser/log/").text + laptop.get(f"/players/{anna.pk}/").text
    )
    assert own_data(fresh(anna))["note"] == "<i>Owes 20"
    laptop.post(f"{path}remove/")
    assert fresh(anna).note == ""


def present(evening):
    here = Player.objects.filter(pk__in=present_ids(evening.night)).by_name()
    return [(each.username, each.membership) for each in here]


def test_one_box_checks_in_a_member_or_adds_a_guest_and_asks_when_in_doubt():
    evening, [rehor, _] = Evening(0), players("Řehoř Čížek", "Jan Malý")
    evening.tap("walk-in", name="jan malý")
    assert "as new guests: Gita Nová" in evening.tap("walk-in", name="Gita Nová")
    for typed in (
        "Rehor Cizek",
        "Čížek Řehoř",
        "Čížek",
        "Řehoř Čížk",
        "Řheoř Čížek",
        "Řehoř Čážek",
    ):
        assert f'value="{rehor.pk}"' in evening.tap("walk-in", name=typed)
    assert present(evening) == [("Gita Nová", "guest"), ("Jan Malý", "member")]
    evening.tap("walk-in", **{"name": "Rehor Cizek", "who:Rehor Cizek": rehor.pk})
    evening.tap("walk-in", **{"name": "Jan Maly", "who:Jan Maly": "guest"})
    assert present(evening)[1:] == [
        *(("Jan Maly", "guest"), ("Jan Malý", "member"), ("Řehoř Čížek", "member"))
    ]


def test_a_pasted_list_of_entrants_is_shown_and_then_checked_in():
    evening, [_, banned] = Evening(0), players("Jan Malý", "Eva Zlá")
    Player.objects.filter(pk=banned.pk).update(is_active=False)
    shown = evening.tap("walk-in", list="Jméno\n1. Jan Malý\n2. Gita Nová\n3. Eva Zlá\n")
    assert not present(evening)
    assert "disqualified: Eva Zlá" in evening.tap("walk-in", **shown_fields(shown), save=1)
    assert present(evening) == [("Gita Nová", "guest"), ("Jan Malý", "member")]


def test_a_list_with_a_name_that_nobody_may_have_stays_on_the_page():
    evening, long = Evening(0), "Maximiliana " * 8 + "Nová"
    page = evening.tap("walk-in", list=f"Gita Nová\n{long}", save=1, **{f"who:{long}": "guest"})
    assert "Gita Nová" in shown_fields(page)["list"] and not present(evening)


def test_someone_who_was_ticked_and_checked_out_again_did_not_come():
    evening = Evening(2)
    evening.tap("check-out", player=evening.players[0])
    assert list(visits.last_came()) == evening.players[1:]


def test_the_leaderboard_opens_on_a_running_league(client, anna, bert):
    finish([anna, bert])
    assert client.get("/leaderboard/").context["period"] == "all"
    start_season("League", 2)
    assert client.get("/leaderboard/").context["period"] == "season"
    assert client.get("/leaderboard/?period=all").context["period"] == "all"
