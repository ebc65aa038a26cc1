"""Plus or minus points, and disqualification."""

import pytest

from club.nights import attendance
from club.nights.models import Adjustment
from club.nights.scores import standings_of
from club.standings import seasons
from tests.nights.evening import Evening, seated
from tests.standings.nights import play_night
from tests.standings.results import players, post_agreeing, start_season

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
