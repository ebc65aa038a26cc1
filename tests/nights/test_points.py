import pytest

from club.nights.points import Decider, TableResult, duraks_of_the_night, standings
from club.standings.figures import points_for


def table(*orders, round=1, **more):
    """Each order names one deal's players from first to last."""
    deals = [{player: place for place, player in enumerate(order, 1)} for order in orders]
    return TableResult(
        **{"round": round, "players": orders and orders[0], "deals_planned": len(orders)} | more,
        deals=deals,
    )


def points(*tables):
    return {line.player: line.points for line in standings(tables)}


def ranks(*tables):
    return {line.player: line.rank for line in standings(tables)}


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
    assert [line.player for line in standings(first, is_over=True)] == ["a", "b"]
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
    lines = standings([table("abc", "bac", "acb"), table("abz", "azb", "zab", round=2)])
    assert [line.player for line in duraks_of_the_night(lines)] == ["b"]
    assert lines[-1].player != "b"


def test_a_level_night_has_no_durak():
    assert duraks_of_the_night(standings([table("ab", "ba")])) == []


def test_each_player_is_told_the_tie_break_that_placed_them():
    lines = standings([table("abc", "cba"), table("de"), table("fg", "fg"), table("eh", round=2)])
    decided = {line.player: line.decided_by and line.decided_by.value for line in lines}
    assert decided["a"] == decided["c"] == "wins"  # They share a place, ahead of b.
    assert (decided["b"], decided["f"]) == ("wins", "wins")
    assert (decided["d"], decided["e"]) == ("duraks", "duraks")


def test_points_that_only_look_level_say_so():
    quarter = TableResult(1, "ax", [{"a": 2, "x": 1, "y": 2}], 4, done=False)  # 3 / 4
    thirds = table("xybz", deals_planned=3, done=False, round=2), table("yxbz", round=3)
    halves = (
        table("xaz", deals_planned=4, done=False, round=4),
        table("xaz", deals_planned=2, done=False, round=5),
    )
    lines = {line.player: line for line in standings([quarter, *thirds, *halves])}
    assert (lines["a"].points, round(lines["b"].points, 2)) == (5.25, 5.33)
    assert lines["a"].decided_by == lines["b"].decided_by == Decider.FRACTION


def test_leaving_a_final_after_a_win_loses_the_return_deal():
    final = table("ba", round=2, deals_planned=2, vacated="b", is_final=True)
    assert ranks(table("ab"), final) == {"a": 1, "b": 2}
