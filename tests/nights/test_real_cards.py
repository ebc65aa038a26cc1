"""Tables that play with real cards, and a steward's changes to the seating."""

import random
from contextlib import suppress
from functools import partial

import pytest

from club.members.models import Player
from club.nights import attendance, rearranging
from club.nights.models import Chair, Disagreement, Night, NightMatch, NightTable
from club.results.deals import EnterDeal, UndoDeal
from club.results.matches import CorrectMatch
from club.results.merging import Merge
from club.standings.models import Placing, Standing
from game.models import Match, Move
from game.runtime.locking import exclusive
from game.runtime.refused import Refused
from tests.nights.evening import Evening, occupants, seated
from tests.standings.nights import play_night
from tests.standings.results import (
    agreeing,
    players,
)
from tests.support.markup import one_line

pytestmark = pytest.mark.usefixtures("club_process")


def one_table(players=3, **settings):
    evening = Evening(players, real_cards=True, **settings).start()
    return evening, NightTable.objects.get()


def finished():
    return Match.objects.filter(status="finished")


def undo(evening, table, by=None):
    match = table.deals.last().match_id
    return evening.post(f"/nights/tables/{table.pk}/undo/", {"match": match}, by)


def mark(evening, player, without_phone=1):
    return evening.post(f"/organiser/players/{player}/phone/", {"without_phone": without_phone})


def test_members_without_phones_share_a_table_that_has_no_clock():
    evening = Evening(7)
    unclaimed, marked = evening.arrive("Unclaimed", phone=False), evening.players[0]
    mark(evening, marked)
    evening.start().wait(3600)
    table = NightTable.objects.get(real_cards=True)
    assert {unclaimed, marked} <= set(seated(table))
    assert not table.done and not table.deals.exists()
    assert set(occupants(evening.deal())).isdisjoint(seated(table))
    assert evening.status(unclaimed) == "present"
    assert "claim the name on a phone first" in mark(evening, unclaimed, 0)
    assert "needs real cards" in evening.tap("cards", table=table.pk, real_cards=0)


def test_those_who_sat_together_all_last_night_are_parted():
    without = players("A", "B", "C", "D")
    play_night(without, without)
    evening = Evening(4)
    evening.tap("check-in", player=[each.pk for each in without])
    assert [table.real_cards for table in evening.start().open_tables()] == [True, True]


@pytest.mark.parametrize("rated", [True, False])
def test_entered_deals_score_like_others_and_are_rated_if_the_night_is(rated):
    evening, table = one_table(rounds_planned=1, rated=rated)
    a, b, c = seated(table)
    for number, order in enumerate([[a, b, c], {a: 1, b: 1, c: 2}, [c, a, b]], 1):
        starter = Player.objects.get(pk=seated(table)[number - 1])
        assert f"{starter} starts deal {number}." in evening.page("/nights/table/", b)
        evening.enter(table, number, order, by=b)
        assert occupants(table.deals.last().match)[0] == starter.pk
    assert evening.points() == {a: 9, b: 5, c: 4}
    assert not evening.night.is_open
    assert Standing.objects.count() == 9 * rated


def test_only_the_table_and_stewards_enter_and_bad_entries_store_nothing():
    evening, table = one_table()
    a, b, _ = seated(table)
    stranger = evening.arrive("Stranger")
    assert "Only a player at this table" in evening.enter(table, 1, [a, b], by=stranger)
    assert "Stranger had no table in that round" in evening.enter(table, 1, [a, stranger])
    assert "players have changed" in evening.enter(table, 1, [a, 99999])
    assert "next deal is deal 1" in evening.enter(table, 2, [a, b])
    assert "not understood" in evening.enter(table, 1, {a: 1, b: "x"})
    assert 'role="alert">Tap the names' in one_line(evening.enter(table, 1, [a]))
    assert not Match.objects.exists()

    promoted = Player.objects.create_user("Promoted", is_staff=True, weak_password=True).pk
    assert "Only a player at this table" in evening.enter(table, 1, [a, b], by=promoted)
    for reader, offered in ((a, True), (promoted, False)):
        assert ("Save deal 1" in evening.page(table.get_absolute_url(), reader)) == offered
    assert "Save the slip" in evening.client.get(table.get_absolute_url(), follow=True).text


@pytest.mark.parametrize("accept", [0, 1])
def test_a_second_entry_stores_nothing_and_a_different_one_goes_to_the_steward(accept):
    evening, table = one_table(rounds_planned=1, full_rotation=False)
    a, b, c = seated(table)
    evening.enter(table, 1, [a, b, c], by=a)
    assert "with the same places" in evening.enter(table, 1, [a, b, c], by=b)
    assert "A steward will decide" in evening.enter(table, 1, [c, b, a], by=c)
    assert finished().count() == 1
    for path in ("/organiser/", "/organiser/night/", f"/nights/{evening.id}/"):
        assert "entered in two ways" in evening.page(path, evening.steward.pk)
    assert "entered in two ways" not in evening.page(f"/nights/{evening.id}/", a)
    decide = f"/organiser/night/decide/{Disagreement.objects.get().pk}/"
    assert "entered in two ways" not in evening.post(decide, {"accept": accept})
    assert Placing.objects.get(rank=1).player_id == (c if accept else a)
    assert "already been decided" in evening.post(decide, {"accept": 1 - accept})


def test_a_disagreement_follows_a_merge():
    evening, table = one_table()
    a, b, c = seated(table)
    evening.enter(table, 1, [a, b, c], by=c)
    evening.enter(table, 1, [c, b, a], by=c)
    admin, kept = Player.objects.create_superuser("Admin", "x"), Player.objects.create_user("Kept")
    agreeing(Merge(kept, Player.objects.get(pk=c)), admin)
    disagreement = Disagreement.objects.get()
    assert disagreement.by == disagreement.deal.entered_by == kept
    assert disagreement.order() == {kept.pk: 1, b: 2, a: 3}


def test_a_slip_is_undone_even_if_it_ended_the_night():
    evening, table = one_table(2, rounds_planned=1)
    a, b = seated(table)
    evening.enter(table, 1, [a, b], by=a)
    evening.enter(table, 2, [a, b], by=a)
    assert not evening.night.is_open
    assert "no longer be undone" in undo(evening, table, by=b)
    assert "Save deal 2" in undo(evening, table, by=a)
    assert evening.night.is_open and not Placing.objects.exists()
    evening.enter(table, 2, [b, a], by=a)
    assert "Shared place" in evening.page(f"/nights/{evening.id}/")
    assert finished().count() == 2
    Night.objects.update(ended_at=evening.night.opened_at.replace(year=2020))
    assert "no longer be undone" in undo(evening, table, by=a)


def test_an_undone_entry_never_counts_again():
    evening, table = one_table()
    evening.enter(table, 1, seated(table))
    match = finished().get()
    undo(evening, table)
    admin = Player.objects.create_superuser("Admin", "x").pk
    assert "Count again" not in evening.page("/organiser/matches/", admin)
    evening.post(f"/organiser/matches/{match.pk}/undo-void/", {}, by=admin)
    assert not finished()
    assert "Aborted by Steward." in evening.page(match.get_absolute_url())


def test_a_member_undoes_neither_an_objection_nor_a_stewards_ruling():
    evening, table = one_table()
    a, b, c = seated(table)
    evening.enter(table, 1, [a, b, c], by=a)
    evening.enter(table, 1, [c, b, a], by=c)
    assert "no longer be undone" in undo(evening, table, by=a)
    evening.post(f"/organiser/night/decide/{Disagreement.objects.get().pk}/", {"accept": 1})
    assert "no longer be undone" in undo(evening, table, by=a)
    assert "Entered by Steward." in evening.page("/nights/table/", a)
    evening.enter(table, 2, [a, b, c], by=a)
    order = {player: place for place, player in enumerate([c, b, a])}
    agreeing(CorrectMatch(table.deals.last().match.pk, order), evening.steward)
    assert "no longer be undone" in undo(evening, table, by=a)
    undo(evening, table)
    assert table.deals.count() == 1


def test_undoing_leaves_a_player_at_the_table_that_they_have_moved_to():
    evening = Evening(6, real_cards=True, table_size=3, full_rotation=False).start()
    first, second = evening.open_tables()
    a, b, absent = seated(second)
    evening.enter(second, 1, [a, b])
    evening.tap("free-chair", table=first.pk, player=absent)
    undo(evening, second)
    assert seated(second) == [a, b] and absent in seated(first)


def test_undoing_reopens_neither_an_earlier_round_nor_a_closed_table():
    evening, first = one_table(2, rounds_planned=3)
    evening.enter_round()
    evening.start(2)
    assert "no longer be undone" in undo(evening, first)
    [second] = evening.open_tables()
    evening.enter(second, 1, seated(second))
    evening.tap("close-table", table=second.pk)
    assert "no longer be undone" in undo(evening, second)


def test_the_steward_adds_deals_whose_paper_came_late():
    evening, table = one_table(rounds_planned=1)
    a, b, c = seated(table)
    evening.enter(table, 1, [a, b, c])
    evening.tap("end")
    assert "already finished" in evening.enter(table, 2, [c, b, a], by=c)
    round_page = evening.page(f"/nights/{evening.id}/?round=1", evening.steward.pk)
    assert "Enter a missing deal" in round_page
    for number in (2, 3, 4):
        evening.enter(table, number, [c, b, a])
    assert evening.points() == {c: 8, b: 6, a: 4}
    assert Placing.objects.get(rank=1).player_id == c
    assert finished().last().ended_at == evening.night.ended_at


def test_a_table_changes_between_phones_and_cards_in_mid_rotation():
    evening = Evening(3, rounds_planned=1).start()
    table = NightTable.objects.get()
    evening.finish(evening.deal())
    evening.wait(7)
    evening.tap("cards", table=table.pk, real_cards=1)
    assert not evening.live()
    aborted = Match.objects.get(status="aborted")
    assert 'href="/nights/table/" data-go' in evening.page(
        f"/matches/{aborted.pk}/table/", evening.players[0]
    )
    evening.enter(table, 2, evening.players)
    evening.tap("cards", table=table.pk, real_cards=0)
    evening.wait(7)
    evening.play_round()
    assert [occupants(match)[0] for match in finished().order_by("pk")] == seated(table)
    assert list(evening.points().values()) == [12, 6, 0]


def test_the_whole_night_switches_but_nobody_without_a_phone_is_dealt_to():
    evening = Evening(7)
    evening.arrive("Unclaimed", phone=False)
    evening.start().tap("cards", real_cards=1)
    assert not evening.live() and evening.night.real_cards
    evening.tap("cards", real_cards=0)
    evening.wait(7)
    mark(evening, occupants(evening.deal())[0])
    evening.wait(7)
    assert not evening.live()
    assert [table.real_cards for table in evening.open_tables()] == [True, True]


def test_a_member_without_a_phone_who_comes_back_brings_the_cards_back():
    evening = Evening(2)
    unclaimed = evening.arrive("Unclaimed", phone=False)
    evening.start().tap("check-out", player=unclaimed)
    evening.tap("cards", table=NightTable.objects.get().pk, real_cards=0)
    evening.tap("check-in", player=unclaimed)
    evening.finish(evening.deal())
    evening.wait(7)
    assert not evening.live() and NightTable.objects.get().real_cards


def test_two_players_swap_until_a_card_is_played():
    evening = Evening(5, table_size=3)
    unclaimed = evening.arrive("Unclaimed", phone=False)
    evening.start()
    cards, phones = (NightTable.objects.get(real_cards=each) for each in (True, False))
    other = seated(phones)[0]
    evening.tap("swap", player=[unclaimed, other])
    evening.wait(7)
    assert occupants(evening.deal()) == seated(cards) and other in seated(cards)
    assert unclaimed in seated(NightTable.objects.get(pk=phones.pk, real_cards=True))
    match = evening.deal()
    Move.objects.create(match=match, number=1, text="draw", by="person", at=match.started_at)
    assert "only before their tables have begun" in evening.tap("swap", player=[unclaimed, other])
    assert evening.deal() == match


def test_a_lone_latecomer_gets_a_free_chair_or_is_told_why_not():
    evening = Evening(3, rounds_planned=1).start()
    table, late = NightTable.objects.get(), evening.arrive("Late")
    assert "Table 1 has a free chair" in evening.page("/nights/table/", late)
    assert "Seat at table 1" in evening.page("/organiser/night/", evening.steward.pk)
    evening.tap("free-chair", table=table.pk, player=late)
    assert "is not waiting" in evening.tap("free-chair", table=table.pk, player=late)
    later = evening.arrive("Later")
    assert "Every table is full or has begun" in evening.page("/nights/table/", later)
    assert "full or has begun" in evening.tap("free-chair", table=table.pk, player=later)
    evening.tap("check-out", player=evening.players[0])
    evening.tap("free-chair", table=table.pk, player=later)
    assert Chair.objects.count() == 4
    evening.wait(7)
    assert [set(occupants(match)) for match in evening.play_round()] == [set(seated(table))] * 4


def test_the_sheet_has_everyones_table_and_a_box_for_each_deal():
    evening = Evening(6, real_cards=True)
    evening.arrive("<b>Zed</b>")
    sheet = evening.start().page(f"/nights/{evening.id}/sheet/1/")
    assert sheet.count("&lt;b&gt;Zed") == 2
    assert (sheet.count("<td>"), sheet.count("●")) == (4 * 4 + 3 * 3, 7)
    assert not NightMatch.objects.exists()


@pytest.mark.parametrize("seed", range(2))
def test_whatever_is_tapped_nobody_sits_twice_and_the_night_can_be_played_out(seed):
    rng = random.Random(seed)
    evening = Evening(rng.randint(2, 7), table_size=rng.randint(2, 4), final_size=rng.randint(2, 4))
    everyone = [*evening.players, evening.arrive("Unclaimed", phone=False)]
    steward = evening.steward
    evening.start()
    for _ in range(40):
        player, other = rng.sample(everyone, 2)
        night, table = evening.night, rng.choice(list(NightTable.objects.all())[-3:])
        number, last = rng.randint(1, 2) + table.deals.count() - 1, table.deals.last()
        order = {each: rng.randint(1, 4) for each in seated(table)}
        entry = partial(agreeing, EnterDeal(table.pk, number, order), steward)
        member = Player.objects.get(pk=player)
        step = rng.choice(
            [
                *[entry] * 5,
                *[partial(evening.finish, match) for match in evening.live()],
                partial(agreeing, UndoDeal(table.pk, last and last.match_id), steward),
                partial(attendance.check_out, night, player),
                *[partial(attendance.check_in, night, player)] * 2,
                partial(rearranging.swap, night, player, other, steward.pk),
                partial(rearranging.give_free_chair, table, member, steward.pk),
                partial(rearranging.mark_without_phone, member, rng.random() < 0.5, steward.pk),
                partial(rearranging.switch_night, night, not night.real_cards, steward.pk),
            ]
        )
        with suppress(Refused), exclusive():
            step()
        evening.wait(rng.choice([0, 7, 31]))
        sitting = list(Chair.objects.filter(table__done=False).values_list("player", flat=True))
        assert len(sitting) == len(set(sitting))
    for player in everyone:
        attendance.check_in(evening.night, player)
    Disagreement.objects.all().delete()
    for _ in range(5):
        evening.wait(31)
        evening.play_round()
        evening.enter_round()
    assert not evening.night.is_open
    assert "Deal by deal" in evening.page(f"/nights/{evening.id}/", steward.pk)
