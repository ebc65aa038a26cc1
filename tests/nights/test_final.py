"""A night with a name and a final."""

import re

import pytest

from club.nights.models import Disagreement, Round
from club.nights.scores import standings_of
from game.matches.lifecycle import start_match
from tests.nights.evening import Evening, occupants, seated

pytestmark = pytest.mark.usefixtures("club_process")


def qualified(players=4, **settings):
    """After one round, which the players finish in the order of `evening.players`."""
    evening = Evening(players, **{"rounds_planned": 1, "final_size": 2} | settings).start()
    evening.enter_round() if settings.get("real_cards") else evening.play_round()
    return evening


def order(evening):
    return [(row.player, row.rank) for row in standings_of(evening.night).rows]


def test_the_final_alone_decides_its_places_and_qualifying_breaks_a_tie():
    evening = qualified(final_size=3, real_cards=True, name="<i>Christmas</i>  Cup")
    a, b, c, d = evening.players
    assert "The final starts by itself" in evening.page("/nights/table/", d)
    evening.wait(31)
    [final] = evening.open_tables()
    assert set(seated(final)) == {a, b, c}
    assert "Watch the final" in evening.page("/nights/table/", d)
    assert "final has begun" in evening.tap("rounds", rounds=2)
    assert "final has begun" in evening.tap("settings", table_size=4, clock_seconds=0, final_size=2)
    for number, deal in enumerate([[c, b, a], [c, a, b], {c: 1, a: 2, b: 2}], 1):
        evening.enter(final, number, deal)
    assert not evening.night.is_open
    assert order(evening) == [(c, 1), (a, 2), (b, 3), (d, 4)]
    assert evening.points() == {a: 12, b: 8, c: 4, d: 0}
    for path in (f"/nights/{evening.id}/", "/tv/"):
        page = evening.page(path)
        assert "Ahead on qualifying place" in page and re.findall(r'data-rank="(\d)"', page) == [
            *"123"
        ]
        assert "&lt;i&gt;Christmas&lt;/i&gt; Cup" in page


def test_finalists_who_leave_give_way_until_a_card_is_played():
    evening = qualified(5, table_size=4, full_rotation=False, final_size=2)
    first, second, third, fourth, fifth = (player for player, _ in order(evening))
    evening.tap("check-out", player=first)
    evening.start(2)
    assert set(occupants(evening.deal())) == {second, third}
    evening.deal().seats.update(opened=True)
    evening.tap("check-out", player=second)
    evening.wait(7)
    [joined] = set(occupants(evening.deal())) - {third}
    evening.no_show(evening.deal(), joined)
    evening.wait(7)
    finalists = {third, fourth, fifth} - {joined}
    assert set(occupants(evening.deal())) == finalists
    evening.play_round()
    assert [player for player, _ in order(evening)[:3]] == [*sorted(finalists), first]


def test_the_final_waits_for_a_new_finalist_who_is_playing_casually():
    evening = qualified(final_size=3).start(2)
    a, b, c, d = evening.players
    casual = start_match([d, evening.arrive("Guest")])
    evening.no_show(evening.deal(), a)
    evening.wait(60)
    assert not evening.live()
    evening.finish(casual)
    assert set(occupants(evening.deal())) == {b, c, d}


def test_a_latecomer_gets_no_chair_in_the_final():
    evening = qualified(2, final_size=4)
    late = [evening.arrive(name) for name in ("Late", "Later")]
    evening.start(2)
    assert evening.deal().size == 2
    [final] = evening.open_tables()
    assert "is not waiting" in evening.tap("free-chair", table=final.pk, player=late[0])
    assert "Fewer than two" in evening.tap("seat-waiting", round=2)


def test_a_final_that_cannot_be_played_leaves_the_qualifying_places():
    evening = qualified(2).start(2)
    before = order(evening)
    evening.no_show(evening.deal(), evening.players[0])
    evening.wait(7)
    evening.wait(31)
    assert "A final needs two players" in evening.page("/organiser/night/", evening.steward.pk)
    evening.tap("end")
    assert not evening.night.is_open and order(evening) == before


def test_the_final_waits_for_a_disagreement_to_be_decided():
    evening = Evening(3, rounds_planned=1, final_size=2, real_cards=True).start()
    [table] = evening.open_tables()
    a, b, c = evening.players
    evening.enter_round()
    evening.enter(table, 1, [c, b, a], by=c)
    evening.wait(31)
    assert Round.objects.count() == 1
    evening.post(f"/organiser/night/decide/{Disagreement.objects.get().pk}/", {"accept": 0})
    assert Round.objects.last().is_final


def test_a_tie_for_the_last_chair_is_drawn_once_and_said():
    evening = qualified(6, table_size=2, real_cards=True)
    page = evening.client.get("/organiser/night/")
    assert "drawn by lot" in page.text
    named = {row.player for row in page.context["overview"].finalists}
    assert set(seated(evening.start(2).open_tables()[0])) == named
