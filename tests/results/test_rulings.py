"""Plus or minus points, and disqualification."""

import pytest

from club.members.models import Player
from club.nights import attendance
from club.nights.models import Adjustment
from club.nights.scores import standings_of
from club.results.merging import Merge
from club.standings import seasons
from tests.nights.evening import Evening, seated
from tests.standings.nights import play_night
from tests.standings.results import agreeing, players, post_agreeing, start_season

pytestmark = pytest.mark.usefixtures("club_process")


def ranks(night):
    return [(row.rank, row.name, row.points) for row in standings_of(night).rows]


def test_points_count_in_the_night_and_the_league_and_can_be_taken_back(admin):
    a, b, c = players("Anna", "Bert", "Cleo")
    season = start_season("League", 2)
    night = play_night([a, b, c], [a, b, c])
    path = f"/organiser/night/{night.pk}/"
    ruling = {"player": a.pk, "points": -14, "reason": "<b>Late"}
    assert "Reason" in post_agreeing(admin, f"{path}adjust/", ruling | {"reason": ""})
    assert 'name="agreed"' in admin.post(f"{path}adjust/", ruling).text
    assert not Adjustment.objects.exists()
    assert "Anna has −14: &lt;b&gt;Late" in post_agreeing(admin, f"{path}adjust/", ruling)
    assert ranks(night) == [(1, "Bert", 12), (2, "Anna", 10), (3, "Cleo", 0)]
    assert [row.points for row in seasons.standings_of(season).rows] == [6, 5, 0]
    assert "Anna has −14" in admin.get(f"/nights/{night.pk}/share/").context["sheet"].as_text()
    post_agreeing(admin, f"{path}take-back/", {"ruling": Adjustment.objects.get().pk})
    assert ranks(night)[0] == (1, "Anna", 24)


def test_a_disqualified_winner_of_the_final_has_no_place(admin):
    a, b, c = players("Anna", "Bert", "Cleo")
    season = start_season("League", 2)
    night = play_night([a, b, c], [a, b], final_size=2)
    ruling = {"player": a.pk, "disqualify": 1, "reason": "Marked cards"}
    post_agreeing(admin, f"/organiser/night/{night.pk}/adjust/", ruling)
    assert [row[:2] for row in ranks(night)] == [(1, "Bert"), (2, "Cleo")]
    assert [row.name for row in seasons.standings_of(season).rows] == ["Bert", "Cleo"]


def test_someone_disqualified_in_mid_night_leaves_and_cannot_come_back():
    evening = Evening(4, real_cards=True, full_rotation=False, automatic=False).start()
    cheat, *others = sorted(seated(evening.open_tables()[0]))
    evening.enter_round()
    evening.tap("adjust", player=cheat, disqualify=1, reason="Marked cards")
    assert not attendance.check_in(evening.night, cheat)
    assert "disqualified" in evening.page("/nights/table/", cheat)
    assert sorted(seated(evening.start(2).open_tables()[0])) == others
    assert list(evening.points().values()) == [8, 4, 0]
    said = evening.tap("take-back", ruling=Adjustment.objects.get().pk)
    assert "is still checked out" in said


def paper_evening(size, **settings):
    usual = {"real_cards": True, "full_rotation": False, "automatic": False}
    evening = Evening(size, **usual | settings).start()
    evening.enter_round()
    return evening


def test_someone_disqualified_after_the_end_or_under_another_name_gets_no_chair():
    evening = paper_evening(4, rounds_planned=1)
    cheat, twin, *others = evening.players
    evening.tap("adjust", player=cheat, disqualify=1, reason="Marked cards")
    evening.tap("rounds", rounds=2)
    assert attendance.present_ids(evening.night) == {twin, *others}
    spare = evening.arrive("Spare")
    evening.tap("adjust", player=spare, disqualify=1, reason="Rude")
    agreeing(Merge(*(Player.objects.get(pk=each) for each in (twin, spare))))
    assert sorted(seated(evening.start(2).open_tables()[0])) == others


@pytest.mark.parametrize("deals", [4, 0])
def test_a_disqualified_finalist_keeps_their_line_on_the_slip_unless_they_never_played(deals):
    evening = paper_evening(4, rounds_planned=1, final_size=2).start(2)
    (cheat, second, third, _), [final] = evening.players, evening.open_tables()
    evening.tap("adjust", player=cheat, disqualify=1, reason="Marked cards")
    assert sorted(seated(final)) == [cheat, second]
    evening.tap("deals-played", table=final.pk, player=cheat, deals=deals)
    assert set(seated(final)) == {second, cheat if deals else third}


def test_the_same_ruling_from_two_stewards_is_questioned():
    evening = paper_evening(2)
    ruling = {"player": evening.players[0], "points": -2, "reason": "Late"}
    evening.tap("adjust", **ruling)
    asked = evening.client.post(f"/organiser/night/{evening.id}/adjust/", ruling)
    assert "on top of an earlier ruling" in asked.text and Adjustment.objects.count() == 1


def test_grouping_by_standing_goes_by_the_points_that_are_shown(monkeypatch):
    evening = paper_evening(4, by_standing=True)
    evening.tap("adjust", player=evening.players[0], points=-20, reason="Late")
    asked = []
    monkeypatch.setattr("club.nights.seating.pair", lambda *given: asked.append(given[4]) or [])
    evening.start(2)
    assert asked == [evening.points()] and asked[0][evening.players[0]] == -8


def test_a_wrong_tick_that_was_noticed_a_round_later_gives_its_points_and_rulings_to_one_person():
    evening = paper_evening(2, rounds_planned=3)
    wrong, other = evening.players
    evening.tap("adjust", player=wrong, points=-2, reason="Late")
    evening.tap("check-out", player=wrong)
    right = evening.arrive("Right")
    evening.start(2).enter(evening.open_tables()[0], 1, [right, other])
    evening.tap("wrong-person", wrong=wrong, right="Right")
    assert evening.points() == {right: 22, other: 0}
    assert not evening.night.attendances.filter(player=wrong).exists()
