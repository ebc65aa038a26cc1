import pytest

from club.scoring.night import duraks_of_the_night, night_rows
from club.scoring.points import Announced, Share, TableResult, points_for
from club.scoring.ranking import TieBreak


def table(*orders, round=1, **more):
    """Each order names one deal's players from first to last."""
    deals = [{player: place for place, player in enumerate(order, 1)} for order in orders]
    return TableResult(
        **{"round": round, "players": orders and orders[0], "deals_planned": len(orders)} | more,
        deals=deals,
    )


def points(*tables):
    return {row.player: row.points for row in night_rows(tables)}


def ranks(*tables):
    return {row.player: row.rank for row in night_rows(tables)}


@pytest.mark.parametrize(
    ("places", "expected"),
    [
        ([1, 2], [12, 0]),
        ([1, 2, 3], [12, 6, 0]),
        ([1, 2, 3, 4], [12, 8, 4, 0]),
        ([1, 1], [6, 6]),
        ([1, 2, 2], [12, 3, 3]),
        ([1, 2, 3, 3], [12, 8, 2, 2]),
    ],
)
def test_a_deal_is_worth_six_a_head_at_every_size(places, expected):
    assert [points_for(place, places) for place in places] == expected


def test_winning_every_deal_is_worth_the_same_at_every_size():
    scores = points(table("ab", "ab"), table("cde", "cde", "ced"), table(*["fghi"] * 4))
    assert scores["a"] == scores["c"] == scores["f"] == 12
    assert scores["d"] == 4


def test_points_only_rise_while_a_round_is_played():
    assert points(table("abc", deals_planned=3, done=False)) == {"a": 4, "b": 2, "c": 0}


def test_leaving_after_a_win_does_not_pay():
    scores = points(table("abc", "bc", "bc", vacated="a"))
    assert scores == {"a": 4, "b": 10, "c": 0}
    assert points(table("ab", deals_planned=2, vacated="a"))["a"] == 6


def test_a_player_left_alone_gets_the_average_and_the_no_show_nothing():
    first = table("ab"), table(players="cd", deals_planned=2, vacated="d")
    assert points(*first) == {"a": 12, "b": 0, "c": 6}
    assert [row.player for row in night_rows(first, is_over=True)] == ["a", "b"]
    assert points(*first, table("ac", round=2)) == {"a": 24, "b": 0, "c": 6}


def test_a_player_seated_again_scores_only_where_they_played():
    assert points(table(players="cd", vacated="d"), table("ec")) == {"e": 12, "c": 0}


def test_a_round_without_a_deal_scores_nothing():
    assert points(table(players="ab")) == {}


def test_ties_go_to_wins_then_fewer_duraks_then_opponents():
    assert ranks(table("abc", "cba")) == {"a": 1, "c": 1, "b": 3}
    fewer = ranks(table("xaby", "xyba"))
    assert fewer["b"] < fewer["a"] == fewer["y"]
    stronger = ranks(table("ab"), table("cd"), table("de", round=2))
    assert (stronger["c"], stronger["a"]) == (1, 2)


def test_the_durak_of_the_night_lost_most_often_and_a_latecomer_is_spared():
    rows = night_rows([table("abc", "bac", "acb"), table("abz", "azb", "zab", round=2)])
    assert [row.player for row in duraks_of_the_night(rows)] == ["b"]
    assert rows[-1].player != "b"


def test_a_level_night_has_no_durak():
    assert duraks_of_the_night(night_rows([table("ab", "ba")])) == []


def test_a_row_names_only_what_puts_it_above_the_next():
    rows = night_rows([table("abc", "cba"), table("de"), table("fg", "fg"), table("eh", round=2)])
    assert [(row.player, row.rank, row.ahead_on) for row in rows[:6]] == [
        *(("f", 1, "wins"), ("d", 2, "duraks"), ("e", 3, None)),
        *(("a", 4, "wins"), ("c", 4, "wins"), ("b", 6, None)),
    ]


def test_a_cut_round_counts_only_if_every_table_has_played_a_deal():
    first = table("ab"), table("cd")
    begun = table("bd", round=2, deals_planned=2, cut=True)
    waiting = {"players": "ac", "round": 2, "deals_planned": 2, "cut": True}
    assert points(*first, begun, table(**waiting)) == points(*first)
    rows = night_rows([*first, begun, table(**waiting)])
    assert [row.points_a_round for row in rows] == [12, 12, 0, 0]
    assert points(*first, begun, table("ca", **waiting)) == {"a": 12, "b": 12, "c": 24, "d": 0}
    assert points(*first, begun, table(**waiting, voided=1))["b"] == 12


def test_an_announced_score_holds_while_its_table_is_unchanged():
    given = {"a": Announced(Share(12, 2), deals=1), "c": Announced(Share(6, 1), deals=0)}
    empty = table(players="cd", announced=given)
    rows = night_rows([table("ab", announced=given), empty], is_over=True)
    assert {row.player: row.points for row in rows} == {"a": 6, "b": 0, "c": 6}
    assert points(table("ba", announced=given))["a"] == 0
    assert points(table("ab", "ab", announced=given))["a"] == 12


def test_points_that_only_look_level_say_so():
    quarter = TableResult(1, "ax", [{"a": 2, "x": 1, "y": 2}], 4, done=False)  # 3 / 4
    thirds = table("xybz", deals_planned=3, done=False, round=2), table("yxbz", round=3)
    halves = (
        table("xaz", deals_planned=4, done=False, round=4),
        table("xaz", deals_planned=2, done=False, round=5),
    )
    rows = {row.player: row for row in night_rows([quarter, *thirds, *halves])}
    assert (rows["a"].points, round(rows["b"].points, 2)) == (5.25, 5.33)
    assert (rows["b"].ahead_on, rows["a"].ahead_on) == (TieBreak.EXACT_POINTS, None)


def test_leaving_a_final_after_a_win_loses_the_return_deal():
    final = table("ba", round=2, deals_planned=2, vacated="b", is_final=True)
    assert ranks(table("ab"), final) == {"a": 1, "b": 2}
