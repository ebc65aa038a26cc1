"""The rule for points, on a few hundred invented nights."""

import random
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

import pytest

from club.scoring.night import duraks_of_the_night, night_rows
from club.scoring.pairing import table_sizes
from club.scoring.points import TableResult, points_for
from game.matches.entered import places_from


def invented_table(rng, players, number, **more):
    """People leave between deals, and the table may be cut short at any point."""
    here, deals = list(players), []
    while len(deals) < len(players) and rng.random() > 0.15:
        here = [player for player in here if rng.random() > 0.1]
        if len(here) < 2:
            break
        order = [rng.randrange(12) for _ in here]
        deals.append(dict(zip(here, places_from(order), strict=True)))
    gone = {player for player in players if player not in here or rng.random() < 0.3}
    vacated = gone if len(deals) < len(players) else ()
    return TableResult(number, players, deals, len(players), vacated=vacated, **more)


def invented_night(seed, rounds):
    rng, tables = random.Random(seed), []
    players = list(range(rng.randint(4, 14)))
    for number in range(1, rounds + 1):
        queue = iter(rng.sample(players, len(players)))
        for size in table_sizes(len(players), rng.randint(2, 4)):
            tables.append(invented_table(rng, [next(queue) for _ in range(size)], number))
    return rng, tables


@pytest.fixture(scope="module")
def nights():
    return [invented_night(seed, rounds=1 + seed % 3) for seed in range(300)]


def earned(player, deals):
    return sum(points_for(deal[player], [*deal.values()]) for deal in deals if player in deal)


def test_equal_play_gives_equal_points_at_any_table_whoever_started_or_left(nights):
    scores = defaultdict(set)
    for _, tables in nights:
        rows = {row.player: row for row in night_rows(tables)}
        for table in tables:
            for player in set().union(*table.deals):
                total, deals = earned(player, table.deals), table.deals
                walked_out = len(deals) == 1 and deals[0].keys() & table.vacated == {player}
                ducked = walked_out and len(deals[0]) == 2 and total == 12
                play = total, len(deals), table.deals_planned, player in deals[-1], ducked
                scores[play].add(rows[player].scores[table.round - 1].points)
    assert len(scores) > 100
    for (total, finished, planned, stayed, ducked), points in scores.items():
        # The rule, as the night's page states it.
        assert points == {total / (planned if not stayed else finished + ducked)}


def test_neither_names_nor_seats_change_the_standings(nights):
    for rng, tables in nights:
        names = dict(enumerate(rng.sample(range(100), 14)))

        def renamed(table, names=names):
            deals = [{names[each]: deal[each] for each in reversed(deal)} for deal in table.deals]
            players = [names[each] for each in reversed(table.players)]
            vacated = {names[each] for each in table.vacated}
            return replace(table, players=players, deals=deals, vacated=vacated)

        before = {names[row.player]: (row.rank, row.points) for row in night_rows(tables)}
        after = night_rows(map(renamed, tables))
        assert {row.player: (row.rank, row.points) for row in after} == before


def test_nobody_ends_with_a_place_but_no_finished_deal(nights):
    for _, tables in nights:
        played = {player for table in tables for deal in table.deals for player in deal}
        assert {row.player for row in night_rows(tables, is_over=True)} == played


def test_a_tie_break_is_named_just_where_it_decided_and_is_true_of_its_row(nights):
    figures = {
        "exact_points": lambda row: row.points,
        "wins": lambda row: row.wins,
        "duraks": lambda row: -row.duraks,
        "opponents": lambda row: row.opponents_points,
    }
    seen = set()
    for _, tables in nights:
        for one, other in pairwise(night_rows(tables)):
            assert one.points >= other.points
            if one.rank == other.rank:
                assert one.ahead_on == other.ahead_on
            elif one.ahead_on:
                assert figures[one.ahead_on](one) > figures[one.ahead_on](other)
                assert one.points - other.points < 0.1
            else:
                assert one.points > other.points
            seen.add(one.ahead_on)
    assert seen >= {None, "wins", "duraks", "opponents"}


def test_a_final_orders_its_players_and_changes_nothing_for_the_others(nights):
    for rng, tables in nights:
        before = night_rows(tables)
        best = [row.player for row in before[: rng.randint(2, 4)]]
        final = replace(invented_table(rng, best, 9, is_final=True), vacated=())
        after, finalists = night_rows([*tables, final]), set().union(*final.deals)
        ranks = {row.player: row.rank for row in before}
        merits = [(-earned(row.player, final.deals), ranks[row.player]) for row in after]
        assert merits[: len(finalists)] == sorted(merits[: len(finalists)])
        others = [row.player for row in before if row.player not in finalists]
        assert [row.player for row in after[len(finalists) :]] == others
        duraks = [{each.player for each in duraks_of_the_night(rows)} for rows in (before, after)]
        assert duraks[0] - finalists <= duraks[1] <= duraks[0]
