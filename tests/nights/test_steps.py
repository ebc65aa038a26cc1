from types import SimpleNamespace

import pytest

from club.nights.slip import deals_to_come
from club.nights.steps import Step, next_step

RESTED = {
    "is_open": True,
    "rounds_remain": True,
    "next_players": 8,
    "automatic": True,
    "rested": True,
}
FINAL = {"rounds_remain": False, "final_is_next": True}
FALSE_UNLESS_GIVEN = (
    *("stands_still", "had_real_cards", "playing", "tables_playing", "final_is_next"),
    *("places_in_doubt", "paused"),
)


@pytest.mark.parametrize(
    ("facts", "step"),
    [
        ({}, Step.START),
        ({"is_open": False, "stands_still": True}, Step.OVER),
        ({"stands_still": True, "playing": True}, Step.FORGOTTEN),
        ({"stands_still": True, "had_real_cards": True}, Step.LEFT_OPEN),
        ({"playing": True, "tables_playing": 1}, Step.PLAY),
        ({"playing": True}, Step.END_ROUND),
        ({"rounds_remain": False}, Step.END_NIGHT),
        ({"next_players": 1}, Step.TOO_FEW),
        ({"automatic": False}, Step.TAP),
        ({"paused": True}, Step.TAP),
        ({"rested": False}, Step.BREAK),
        ({"places_in_doubt": True}, Step.START),
        (FINAL, Step.START),
        (FINAL | {"places_in_doubt": True}, Step.TAP),
    ],
)
def test_what_a_night_is_waiting_for(facts, step):
    assert next_step(SimpleNamespace(**dict.fromkeys(FALSE_UNLESS_GIVEN) | RESTED | facts)) == step


@pytest.mark.parametrize(
    ("leaves", "started", "deals"),
    [
        ({}, "", ["a:abcd", "b:abcd", "c:abcd", "d:abcd"]),
        ({"a": 1}, "", ["a:abcd", "b:bcd", "c:bcd", "d:bcd"]),
        ({"d": 2}, "", ["a:abcd", "b:abcd", "c:abc"]),
        ({"d": 2}, "ab", ["c:abc"]),
        ({"b": 0, "c": 0, "d": 1}, "", ["a:ad"]),
    ],
)
def test_the_deals_of_a_slip_follow_who_stays(leaves, started, deals):
    coming = deals_to_come(dict.fromkeys("abcd") | leaves, started, planned=4)
    assert [f"{deal.starter}:{''.join(deal.players)}" for deal in coming] == deals
