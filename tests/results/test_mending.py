"""Corrections are checked as entries are, and the final follows them."""

import pytest

from club.members.models import Player
from club.nights.models import Attendance, NightTable
from club.results.merging import Merge
from club.standings.ratings import differences_from_rebuild
from game.matches.progress import progress_of
from game.models import Match, Move
from tests.nights.evening import Evening, occupants, places, seated
from tests.standings.results import agreeing, board, enter, players, secretary, void

pytestmark = pytest.mark.usefixtures("club_process")


def name(player):
    return Player.objects.get(pk=player).username


def correct(evening, match, *order):
    fields = {f"player_{row}": name(player) for row, player in enumerate(order, 1)}
    return evening.post(f"/organiser/matches/{match.pk}/correct/", fields)


def typed_night(players=4, **settings):
    usual = {"real_cards": True, "table_size": 2, "rounds_planned": 1}
    evening = Evening(players, **usual | settings).start()
    evening.enter_round()
    return evening


def test_a_correction_refuses_anyone_who_did_not_sit_there_and_says_where_they_were():
    evening = typed_night(rounds_planned=2, automatic="")
    here, there = NightTable.objects.all()
    [absent], late = players("Absent"), evening.arrive("Late")
    before, match = evening.points(), here.deals.first().match
    for stranger, cause in (
        (seated(there)[0], "sat at table 2 in that round"),
        (absent.pk, "Absent was not at that night"),
        (late, "Late had no table in that round"),
    ):
        assert cause in correct(evening, match, stranger, seated(here)[0])
    assert evening.points() == before


def test_the_wrong_person_is_replaced_for_a_whole_night():
    evening = typed_night(rounds_planned=2)
    evening.start(2).enter_round()
    wrong, [right], before = evening.players[0], players("Right"), evening.points()
    assert "Right now has the deals" in evening.tap("wrong-person", wrong=wrong, right="right")
    before[right.pk] = before.pop(wrong)
    assert evening.points() == before
    assert name(wrong) not in board() and board()["Right"].wins == 4
    assert not Attendance.objects.filter(player=wrong).exists() and not differences_from_rebuild()


def test_two_who_sat_at_each_others_tables_change_places_for_one_round():
    evening = typed_night(rounds_planned=2)
    tables = list(NightTable.objects.all())
    evening.start(2).enter_round()
    winner, loser, before = min(seated(tables[0])), max(seated(tables[1])), evening.points()
    evening.tap("wrong-person", wrong=winner, right=name(loser), round=1)
    assert evening.points() == before | {winner: before[winner] - 12, loser: before[loser] + 12}


def test_nobody_is_put_into_deals_that_were_played_on_phones():
    evening = Evening(2, rounds_planned=2).start()
    evening.play_round()
    evening.tap("cards", real_cards=1)
    evening.start(2)
    players("Right")
    assert "played on phones" in evening.tap(
        "wrong-person", wrong=evening.players[0], right="Right"
    )


def test_however_a_deal_is_voided_replaced_and_restored_it_counts_once():
    evening = typed_night(2, full_rotation="")
    table, admin = NightTable.objects.get(), secretary().pk
    for order in (evening.players[::-1], evening.players, evening.players[::-1]):
        void(match := table.deals.get().match)
        evening.post(f"/organiser/night/replace/{match.pk}/", places(order))
    for match in Match.objects.filter(status="void"):
        page = evening.post(f"/organiser/matches/{match.pk}/undo-void/", {}, by=admin)
        assert "cannot count again" in page
    assert Match.objects.filter(status="void").count() == 3
    assert [row.played for row in board().values()] == [1, 1]


def test_a_void_match_blocks_no_merge_and_cannot_count_afterwards(client):
    anna, twin = players("Anna", "Anna K")
    void(match := enter([anna, twin]))
    agreeing(Merge(anna, twin))
    client.force_login(secretary())
    page = client.post(f"/organiser/matches/{match.pk}/undo-void/", follow=True).text
    assert "players were merged" in page and board() == {}


@pytest.mark.parametrize("on_phones", [True, False])
@pytest.mark.parametrize("begun", [True, False])
def test_the_final_follows_the_qualifying_places_until_it_begins(on_phones, begun):
    evening = typed_night(table_size=4, full_rotation="", final_size=2)
    a, b, c, d = evening.players
    qualifying = Match.objects.get()
    evening.tap("cards", real_cards=int(not on_phones))
    evening.tap("settings", table_size=4, final_size=2, clock_seconds=0, full_rotation=True)
    [final] = evening.start(2).open_tables()
    if begun and on_phones:
        card = progress_of(match := evening.deal()).state.hands[0][0]
        Move.objects.create(match=match, number=1, text=f"lead {card}", at=match.started_at)
    elif begun:
        evening.enter(final, 1, [a, b])
    page = correct(evening, qualifying, c, d, a, b)
    evening.wait(7)
    assert ("now plays the final in place of" in page) != begun
    assert set(seated(final)) == ({a, b} if begun else {c, d})
    if on_phones:
        assert set(occupants(evening.deal())) == set(seated(final))


def test_someone_who_comes_back_puts_nobody_out_of_a_seated_final():
    evening = typed_night(3, table_size=3, full_rotation="", final_size=2)
    a, b, c = evening.players
    evening.tap("check-out", player=a)
    [final] = evening.start(2).open_tables()
    evening.tap("check-in", player=a)
    assert set(seated(final)) == {b, c}


@pytest.mark.parametrize("final_size", [0, 2])
def test_between_rounds_a_stray_round_is_taken_back(final_size):
    evening = typed_night(final_size=final_size, automatic="")
    page = evening.tap("rounds", rounds=2)
    assert ("Go to the final" if final_size else "Play no more rounds") in page
    evening.tap("rounds", rounds=1)
    page = evening.page("/organiser/night/", evening.steward.pk)
    assert ("Start the final" if final_size else "The night is over.") in page
