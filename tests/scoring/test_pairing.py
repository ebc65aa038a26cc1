import random
from collections import Counter
from itertools import combinations

import pytest

from club.scoring.pairing import pair, table_sizes


def night(players, preferred, rounds, seed=0):
    rng, tables = random.Random(seed), []
    for _ in range(rounds):
        tables += pair(range(players), preferred, tables, rng)
    return tables


@pytest.mark.parametrize("preferred", [2, 3, 4])
def test_any_number_of_players_is_seated_once_at_tables_of_two_to_four(preferred):
    for players in [*range(2, 42), 199, 200, 201]:
        tables = pair(range(players), preferred, [], random.Random(players))
        sizes = [len(table) for table in tables]
        assert sorted(player for table in tables for player in table) == list(range(players))
        assert 2 <= min(sizes) <= max(sizes) <= min(4, min(sizes) + 1)


@pytest.mark.parametrize(
    ("players", "preferred", "sizes"),
    [
        (14, 4, [4, 4, 3, 3]),
        (5, 4, [3, 2]),
        (9, 4, [3, 3, 3]),
        (12, 3, [3, 3, 3, 3]),
        (4, 3, [4]),
        (7, 3, [4, 3]),
        (8, 3, [3, 3, 2]),
        (7, 2, [3, 2, 2]),
    ],
)
def test_table_sizes_stay_near_the_preferred_one(players, preferred, sizes):
    assert table_sizes(players, preferred) == sizes


def test_one_player_cannot_be_seated():
    with pytest.raises(ValueError, match="at least two"):
        pair([1], 4, [], random.Random(0))


@pytest.mark.parametrize(("players", "preferred", "rounds"), [(16, 4, 3), (9, 3, 4), (200, 4, 5)])
def test_nobody_meets_twice_where_there_is_room(players, preferred, rounds):
    tables = night(players, preferred, rounds)
    meetings = Counter(each for table in tables for each in combinations(sorted(table), 2))
    assert max(meetings.values()) == 1


def test_the_odd_table_goes_round():
    tables = night(19, 4, 6)
    at_small_table = Counter(player for table in tables if len(table) == 3 for player in table)
    assert len(at_small_table) == 18


def test_grouping_by_standing_puts_the_leaders_at_the_first_table():
    tables = pair(range(12), 4, [], random.Random(0), {player: player for player in range(12)})
    assert [sorted(table) for table in tables] == [[8, 9, 10, 11], [4, 5, 6, 7], [0, 1, 2, 3]]


def test_earlier_tables_may_hold_players_who_have_left():
    tables = pair([1, 2, 3, 4], 2, [[1, 2, 9], [3, 4], [1, 3], [8, 7]], random.Random(0))
    assert sorted(map(sorted, tables)) == [[1, 4], [2, 3]]


@pytest.mark.parametrize(("players", "without"), [(12, 2), (16, 4), (25, 6)])
def test_players_without_phones_are_gathered_but_meet_others(players, without):
    rng, earlier, fewest = random.Random(0), [], -(-without // 4)
    for number in range(3):
        tables = pair(range(players), 4, earlier, rng, without_phones=range(without))
        assert sum(min(table) < without for table in tables) <= fewest + bool(number)
        earlier += tables
    for player in range(without):
        met = {other for table in earlier if player in table for other in table} - {player}
        assert len(met) >= 5


@pytest.mark.parametrize("without", [3, 4])
def test_the_same_few_without_phones_do_not_begin_every_night_together(without):
    rng, last_night, first_rounds = random.Random(0), [], []
    for _ in range(3):
        tonight = []
        for _ in range(3):
            tonight += pair(range(16), 4, tonight, rng, None, range(without), last_night)
        first_rounds.append(sum(min(table) < without for table in tonight[:4]))
        last_night = tonight
    assert first_rounds == [1, 2, 1]
