"""Random evenings, compared with a plain model after each step.

PEPAN_TEST_NIGHTS=10000 makes it a long run.
"""

import os
import random
from functools import partial
from itertools import count

import pytest

from club.nights import attendance, rearranging, rounds, scores
from club.nights.models import Night, NightTable
from club.results.deals import EnterDeal, UndoDeal
from club.results.matches import CorrectMatch, CountAgain, Void
from club.results.nights import CloseTable, EndNight
from club.standings import leaderboard, seasons
from club.standings.models import Season
from game.models import Match
from game.runtime.locking import exclusive
from tests.results.evenings import Evenings
from tests.results.paperwork import Paperwork
from tests.standings.results import agreeing, board, players
from tests.support.club_process import process

pytestmark = pytest.mark.usefixtures("club_process")

NIGHTS_A_CLUB = 4
CLUBS = int(os.environ.get("PEPAN_TEST_NIGHTS", "12")) // NIGHTS_A_CLUB
WEIGHTS = {
    Evenings.enter_deal: 30,
    Evenings.start_round: 30,
    Evenings.say_deals_played: 8,
    Evenings.check_out: 4,
    Evenings.decide: 4,
    Evenings.replace_deal: 3,
    **dict.fromkeys([Evenings.check_in, Evenings.undo, Evenings.dispute], 2),
    **dict.fromkeys([Evenings.correct_deal, Evenings.void_or_count_again, Paperwork.merge], 2),
    **dict.fromkeys([Paperwork.describe_night, Paperwork.start_or_end_season], 2),
    **dict.fromkeys([Evenings.close_table, Evenings.end_night, Paperwork.mend_wrong_person], 1),
    **dict.fromkeys([Evenings.play_on_phones, Evenings.enter_match], 1),
    **dict.fromkeys([Paperwork.change_status, Paperwork.give_a_ruling, Paperwork.paste_a_night], 1),
}


def figures(rows):
    return {row.player: (row.rank, pytest.approx(row.points)) for row in rows}


def compare(club):
    """Gives the podiums and champions that are settled."""
    honours = {}
    stored = Night.objects.in_bulk()
    assert stored.keys() == {night.id for night in club.nights}
    for night in club.nights:
        standings = scores.shared_standings_of(stored[night.id])
        assert (figures(standings.rows), standings.unsettled) == (
            night.standings(),
            night.unsettled,
        )
        if not night.unsettled:
            honours[night] = {row.player: row.rank for row in standings.podium}
    for season, stored in zip(club.seasons, Season.objects.order_by("pk"), strict=True):
        standings, expected = seasons.standings_of(stored), club.season_standings(season)
        assert (figures(standings.rows), standings.unsettled) == (
            expected,
            club.season_unsettled(season),
        )
        leaders = {player for player, (rank, _) in expected.items() if rank == 1}
        champions = set(stored.champions.values_list("pk", flat=True))
        assert champions == (set() if standings.unsettled else leaders)
        if not standings.unsettled:
            honours[season] = champions
    ratings = {row.player: (row.rating, row.played) for row in leaderboard.all_time()}
    assert ratings == club.ratings()
    return honours


@pytest.mark.postgresql
@pytest.mark.parametrize("seed", range(CLUBS))
def test_nights_seasons_and_ratings_agree_with_the_model_after_every_step(seed):
    rng = random.Random(seed)
    evenings, honours, done = Paperwork(rng), {}, []

    def step(action):
        nonlocal honours
        asked = evenings.asked
        if action(evenings) is False:
            return
        done.append(action.__name__)
        evenings.follow()
        before, honours = honours, compare(evenings.club)
        upset = any(before[each] != honours[each] for each in before.keys() & honours.keys())
        if action is not Paperwork.merge:  # It may only change a winner's name.
            assert evenings.asked > asked or not upset, done

    for _ in range(NIGHTS_A_CLUB):
        step(Evenings.open_night)
        steps_after_the_end = 4
        while steps_after_the_end:
            before = len(done)
            step(*rng.choices(list(WEIGHTS), list(WEIGHTS.values())))
            steps_after_the_end -= len(done) > before and not evenings.night
        evenings.next_day()


@pytest.mark.parametrize("seed", range(2))
def test_the_order_in_which_the_same_facts_are_typed_changes_no_standings(seed):
    def typed(shuffling):
        """Every run has new players, in the same order, and so the same seating and facts."""
        facts, everyone = random.Random(seed), players(*(f"{shuffling} {n}" for n in range(7)))
        order = random.Random(f"{seed} {shuffling}")
        night = Night(rounds_planned=2, real_cards=True, automatic=False)
        rounds.open_night(night)
        for number in (1, 2):
            for player in everyone:
                attendance.check_in(night, player.pk)
            rounds.start_round(night, number, facts)
            tables = list(NightTable.objects.filter(done=False))
            slips = [steps for table in tables for steps in slip(night, table, facts, order)]
            if number == 2 and shuffling % 2:
                slips.append([lambda: Night.current() and agreeing(EndNight(night.pk))])
            while any(slips):
                order.choice([each for each in slips if each]).pop(0)()
                process.settle()
        night.refresh_from_db()
        standings, rated = scores.standings_of(night), board()
        assert not standings.unsettled
        return [
            (row.name[2:], row.rank, row.points, rated[row.name].rating) for row in standings.rows
        ]

    assert typed(0) == typed(1) == typed(2) == typed(3)


def slip(night, table, facts, order):
    """Two lists of steps that may interleave: typing the deals, and a check-out."""
    seated = list(table.chairs.select_related("player"))
    leaver, stays = seated[-1].player, facts.randint(1, len(seated))
    typing = []
    for number in range(1, len(seated) + (stays == len(seated))):
        playing = [chair.player_id for chair in seated[: None if number <= stays else -1]]
        right = dict(zip(facts.sample(playing, len(playing)), count(1)))
        typing.append(partial(type_deal, table, number, right, order.randrange(4)))

    def say_when():
        attendance.check_out(night, leaver.pk)
        table.refresh_from_db()
        if not table.done:
            with exclusive():
                rearranging.note_deals_played(table, leaver, stays)
        elif table.slip_missing:
            typing.append(
                lambda: (
                    NightTable.objects.get(pk=table.pk).slip_missing
                    and agreeing(CloseTable(table.pk))
                )
            )

    return typing, [say_when]


def type_deal(table, number, right, way):
    """Straight, or by one of three detours."""
    wrong = {player: -place for player, place in right.items()}
    table.refresh_from_db()
    undoable = not table.done and number < table.deals_planned - 1
    agreeing(EnterDeal(table.pk, number, wrong if way == 1 or (way == 2 and undoable) else right))
    match = Match.objects.latest("pk").pk
    if way == 1:
        agreeing(CorrectMatch(match, right))
    elif way == 2 and undoable:
        agreeing(UndoDeal(table.pk, match))
        agreeing(EnterDeal(table.pk, number, right))
    elif way == 3:
        agreeing(Void(match))
        agreeing(CountAgain(match))
