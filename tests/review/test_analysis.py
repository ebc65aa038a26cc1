import random
from dataclasses import replace

import pytest

from game.engine import REVEAL, parse_move, shuffle, start, view_of
from game.review import analysis
from game.review.estimates import best_move, chances, cost
from tests.bots.games import live_states, position, redealt, undeclared, wild_record
from tests.support.games import each_game


def here(function, *arguments):
    return function(*arguments)


def test_taking_instead_of_going_out_is_marked_with_the_better_move():
    state = position("L7 HK", "B9", pile="H7")
    assert analysis.judge(state, "take", 12, here) == {
        "index": 12,
        "seat": 0,
        "played": "take",
        "better": "beat HK L7",
        "cost": pytest.approx(0.9, abs=0.1),
    }


@pytest.mark.parametrize("played", ["beat HK HA", "beat HA HK", "resign 0", "resign 1"])
def test_equally_good_moves_and_resignations_are_not_marked(played):
    assert analysis.judge(position("HK HA", "B9", pile="H7"), played, 0, here) is None


@pytest.mark.parametrize(
    ("tried", "cost_in_match", "verdict"),
    [
        ("beat HK HA", 0.3, "BEST"),
        ("beat HA HK", 0.3, "AS_GOOD"),
        ("reveal", 0.3, "SAME_MOVE"),
        ("take", 0.1, "WORSE"),
        ("take", None, "NO_BETTER"),
        ("take", 2, "BETTER"),
    ],
)
def test_a_try_is_compared_with_the_best_move_and_the_one_played(tried, cost_in_match, verdict):
    state = position("HK HA", "B9", pile="H7")
    marked = analysis.judge(state, "take", 3, here)
    mistake = marked | {"played": "reveal", "better": "beat HK HA"}
    mistake["cost"] = cost_in_match or marked["cost"]
    found, lost = analysis.compare(view_of(state, 0), parse_move(tried), mistake)
    assert found.name == verdict
    assert lost == {"take": marked["cost"], "reveal": cost_in_match}.get(tried, 0)


def test_a_move_compared_with_itself_is_within_the_noise():
    costs = []
    for number, state in enumerate(live_states(range(8), every=8)):
        view = view_of(state, state.turn)
        costs.append(cost(view, view.legal[-1], view.legal[-1], str(number), deals=60))
    assert any(lost.mean > 0.03 for lost in costs)
    assert not any(lost.beyond_noise for lost in costs)


def test_a_reveal_gets_neither_blame_nor_praise_for_the_move_that_follows_it():
    view = view_of(start(shuffle(2, random.Random(0))), 0)
    best = best_move(view, "search")
    assert not cost(view, REVEAL, best, "check").beyond_noise
    mistake = {"index": 0, "played": "lead AA", "better": str(best), "cost": 0.2}
    assert analysis.compare(view, REVEAL, mistake)[0].name == "STILL_TO_MOVE"


def test_taking_instead_of_declaring_is_marked_and_each_suit_is_judged_for_itself():
    state = undeclared("L7 B7", "A7 A8", pile="HA")
    mistake = analysis.judge(state, "take", 0, here)
    assert mistake["better"] == "declare L"
    verdicts = [
        analysis.compare(view_of(state, 0), parse_move(f"declare {suit}"), mistake)[0].name
        for suit in "LBH"
    ]
    assert verdicts == ["BEST", "AS_GOOD", "NO_BETTER"]


def test_a_harmless_declaration_is_not_yet_the_move():
    state = undeclared("HK B7", "A7 A8", pile="H7")
    mistake = analysis.judge(state, "take", 0, here)
    assert analysis.judge(state, "declare A", 0, here) is None
    verdict, _ = analysis.compare(view_of(state, 0), parse_move("declare A"), mistake)
    assert verdict.name == "STILL_TO_MOVE"


def test_a_move_is_judged_without_the_cards_that_its_player_could_not_see():
    state = next(state for state in live_states([2]) if state.turns_played >= 5 and state.pile)
    other = redealt(state, state.turn, random.Random(0))
    assert other.hands != state.hands
    steps = {state: [], other: []}
    for world, taken in steps.items():

        def run(function, *arguments, taken=taken):
            taken.append((arguments, function(*arguments)))
            return taken[-1][1]

        analysis.judge(world, "take", 5, run)
    assert len(steps[state]) == 2
    assert steps[state] == steps[other]


def test_chances_favour_the_player_who_can_go_out_and_end_at_the_result():
    state = position("L7 HK", "B9", pile="H7")
    mine, theirs = chances(state, "seed")
    assert mine > 0.9
    assert mine + theirs == pytest.approx(1, abs=0.002)
    assert chances(replace(state, turn=None, places=(2, 1)), "seed") == [0, 1]
    assert chances(replace(state, turn=None, places=(1, 1)), "seed") == [0.5, 0.5]


@each_game
def test_a_match_with_resignations_has_chances_for_every_position(rules):
    record = wild_record(5, players=4, resignations=0.4, rules=rules)
    found = list(analysis.findings(record, here))
    assert len(found) == len(record.moves) + 1
    assert all(sum(each.chances) == pytest.approx(2, abs=0.01) for each in found)
    assert parse_move(record.moves[-1]).seat is not None


def test_only_the_costliest_mistakes_of_each_seat_are_kept():
    costs = [0.1, 0.5, 0.3, 0.2, 0.4]
    mistakes = [{"index": n, "seat": 0, "cost": lost} for n, lost in enumerate(costs)]
    mistakes.append({"index": 5, "seat": 1, "cost": 0.1})
    assert [each["index"] for each in analysis.costliest(mistakes, 2)] == [1, 2, 4, 5]
    assert [each["index"] for each in analysis.costliest(mistakes, 4)] == [1, 4, 5]
