import random

import pytest

from game.bots.arena import interval, play_game
from game.bots.levels import choose
from game.bots.search import Budget
from game.engine import DUDAK, PEPAN_DURAK, TURN_LIMIT, view_of
from tests.bots.games import position, undeclared


@pytest.mark.parametrize(
    ("rules", "better", "worse", "deals"),
    [
        (PEPAN_DURAK, "easy", "random", 30),
        (PEPAN_DURAK, "normal", "easy", 100),
        (PEPAN_DURAK, "strong", "normal", 24),
        (DUDAK, "easy", "random", 16),
        (DUDAK, "normal", "easy", 60),
        (DUDAK, "strong", "normal", 12),
    ],
)
def test_each_level_beats_the_one_below(rules, better, worse, deals):
    games = [play_game([better, worse], Budget(playouts=200), 0, n, rules) for n in range(deals)]
    wins = sum(game.places == (1, 2) for game in games)
    assert interval(wins, deals)[0] > 0.5


@pytest.mark.parametrize("turns_played", [20, TURN_LIMIT - 1])
def test_strong_goes_out_though_it_would_also_win_by_waiting(turns_played):
    view = view_of(position("L7 HK", "L8 L9 L10 LU LO", "H7", turns_played), 0)
    assert str(choose("strong", view, random.Random(0), Budget(playouts=100))) == "beat HK L7"


def test_normal_sheds_the_lowest_card_of_its_longest_plain_suit():
    view = view_of(position("A7 A8 A9 A10 L7 H9 HU HK", "L8 L9 L10 LU LO"), 0)
    assert str(choose("normal", view, random.Random(0))) == "lead H9"


@pytest.mark.parametrize("level", ["normal", "strong"])
def test_a_trump_is_declared_when_it_takes_the_player_out(level):
    view = view_of(undeclared("H7 B7", "A7 A8", pile="HA"), 0)
    assert str(choose(level, view, random.Random(0), Budget(playouts=100))) == "declare B"


def test_an_unknown_level_and_a_seat_off_turn_are_refused():
    state = position("L7 HK", "L8")
    with pytest.raises(ValueError, match="unknown level"):
        choose("grandmaster", view_of(state, 0), random.Random(0))
    with pytest.raises(ValueError, match="not on turn"):
        choose("easy", view_of(state, 1), random.Random(0))


def test_interval_matches_the_textbook_figure():
    assert interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
