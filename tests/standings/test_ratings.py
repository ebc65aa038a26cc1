import random
import re
from datetime import date
from itertools import permutations

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from club.results.merging import Merge
from club.scoring.points import points_for
from club.standings import ledger, ratings, receivers, recount
from club.standings import rebuild as rebuilding
from club.standings.figures import METHOD, NEWCOMER, Figures, after_match
from club.standings.leaderboard import rank_of
from club.standings.models import Standing
from club.standings.ratings import differences_from_rebuild, rate_match, rebuild_pending
from club.standings.rebuild import rebuild
from club.standings.templatetags.standings import signed
from game.matches.lifecycle import abort_match, start_match
from game.matches.order import GAP
from game.models import Match
from game.signals import Result
from tests.standings.results import (
    agreeing,
    board,
    count_again,
    enter,
    figures_now,
    finish,
    finish_at_random,
    players,
    void,
)
from tests.support.markup import one_line

pytestmark = [pytest.mark.usefixtures("club_process"), pytest.mark.postgresql]


def stored():
    columns = ("sequence", "player", *Figures._fields)
    return list(Standing.objects.order_by("sequence", "player").values_list(*columns))


@pytest.fixture
def club(monkeypatch):
    for module in (recount, rebuilding):
        monkeypatch.setattr(module, "MATCHES_A_STEP", 7)
    monkeypatch.setattr(ratings, "RATED_AT_ONCE", 3)
    everyone = players(*"ABCDEF")
    return everyone, finish_at_random(everyone, 40, random.Random(1))


def test_a_rating_is_openskills_by_place():
    anna, *_ = seated = players("Anna", "Bert", "Cleo")
    finish(seated, [2, 1, 3])
    finish(seated, [1, 1, 3])
    model = METHOD.model
    teams = model.rate([[model.rating()] for _ in seated], ranks=[2, 1, 3])
    [[expected], *_] = model.rate(teams, ranks=[1, 1, 3])
    figures = figures_now([anna.pk])[anna.pk]
    assert (figures.mu, figures.sigma) == (expected.mu, expected.sigma)
    totals = {name: (line.played, line.wins, line.duraks) for name, line in board().items()}
    assert totals == {"Anna": (2, 0, 0), "Bert": (2, 1, 0), "Cleo": (2, 0, 2)}


@pytest.mark.parametrize("places", [(1, 2, 3, 4), (1, 1, 3, 4), (1, 2, 3, 3), (1, 1), (1, 2, 2)])
def test_among_equals_a_better_place_gains_more_and_a_shared_one_the_same(places):
    after = after_match([NEWCOMER] * len(places), places)
    for (place, own), (other_place, other) in permutations(zip(places, after, strict=True), 2):
        assert (own.change > other.change) == (place < other_place)
    assert sum(points_for(place, places) for place in places) == 6 * len(places)


def test_only_rated_matches_and_real_cards_count():
    anna, bert = players("Anna", "Bert")
    finish([anna, bert], kind=Match.Kind.FRIENDLY)
    finish([anna, "easy"], kind=Match.Kind.PRACTICE)
    abort_match(start_match([anna.pk, bert.pk]).pk, Match.AbortReason.ADMIN)
    assert board() == {}
    enter([anna, bert], [2, 1])
    assert [(name, line.rating) for name, line in board().items()] == [
        ("Bert", 1505),
        ("Anna", 1495),
    ]


def test_one_lucky_win_does_not_outrank_established_players():
    anna, bert, lucky, other = players("Anna", "Bert", "Lucky", "Other")
    for _ in range(5):
        finish([anna, bert])
        finish([bert, anna])
    finish([lucky, other])
    lines = board()
    assert lines["Lucky"].rating > max(lines["Anna"].rating, lines["Bert"].rating)
    assert (lines["Lucky"].rank, lines["Lucky"].provisional) == (3, True)
    for line in lines.values():
        newest = Standing.objects.filter(player=line.player).latest("sequence")
        assert rank_of(newest) == line.rank


def test_rating_a_match_takes_two_queries(django_assert_num_queries):
    seated = players(*"ABCD")
    finish(seated)
    with django_assert_num_queries(2):
        rate_match(
            Result(0, Match.Kind.RATED, 2 * GAP, [player.pk for player in seated], [1, 2, 3, 4])
        )


def test_a_result_shows_each_players_change_from_one_query(client, django_assert_max_num_queries):
    finish(seated := players(*"ABCD"))
    with django_assert_max_num_queries(10) as asked:
        page = client.get(reverse("outcome", args=[Match.objects.get().pk])).text
    assert sum("standings_standing" in query["sql"] for query in asked) == 1
    changes = [signed(Standing.objects.get(player=player).change) for player in seated]
    assert re.findall("<strong>(.*?)</strong>", one_line(page)) == changes


def test_a_result_is_not_stored_without_its_ratings(monkeypatch):
    anna, bert = players("Anna", "Bert")
    monkeypatch.setattr(ledger, "write", lambda entries: 1 / 0)
    for store in (enter, finish):
        with pytest.raises(ZeroDivisionError):
            store([anna, bert])
    assert not Match.objects.exists()


def test_a_rebuild_from_nothing_gives_exactly_the_live_figures(club):
    live = stored()
    Standing.objects.all().delete()
    call_command("rebuild_ratings")
    assert stored() == live


def test_the_check_finds_wrong_missing_and_surplus_figures_and_changes_nothing(club):
    _, matches = club
    assert differences_from_rebuild() == []
    Standing.objects.filter(pk=Standing.objects.filter(sequence=3 * GAP)[0].pk).update(mu=1.0)
    Standing.objects.filter(sequence=9 * GAP)[0].delete()
    Match.objects.filter(pk=matches[-1].pk).update(status=Match.Status.VOID)
    before = stored()
    assert len(differences_from_rebuild()) == 2 + matches[-1].size
    with pytest.raises(CommandError, match="differ from history"):
        call_command("rebuild_ratings", check=True)
    assert stored() == before


def test_a_void_match_counts_as_never_played_until_that_is_undone():
    anna, bert, cleo, dora = players("Anna", "Bert", "Cleo", "Dora")
    mistake = finish([bert, anna])
    finish([anna, bert])
    finish([cleo, dora])
    live = stored()
    void(mistake)
    receivers.rebuild_if_requested()
    assert figures_now([anna.pk])[anna.pk] == figures_now([cleo.pk])[cleo.pk]
    count_again(mistake)
    receivers.rebuild_if_requested()
    assert stored() == live
    assert not rebuild_pending()


def test_merged_accounts_have_one_rating():
    anna, twin, bert, cleo, dora = players("Anna", "Anna 2", "Bert", "Cleo", "Dora")
    for winner, loser in [(anna, bert), (twin, bert), (cleo, dora), (cleo, dora)]:
        finish([winner, loser])
    agreeing(Merge(anna, twin))
    lines = board()
    assert "Anna 2" not in lines
    assert (lines["Anna"].rating, lines["Anna"].played) == (lines["Cleo"].rating, 2)


def between_steps(monkeypatch, happenings):
    """Make something happen after each of the rebuild's next steps has been counted."""
    step, waiting = recount.Recount.step, list(happenings)

    def interrupted(self):
        counted = step(self)
        if waiting:
            waiting.pop(0)()
        return counted

    monkeypatch.setattr(recount.Recount, "step", interrupted)
    return waiting


def test_matches_may_finish_and_history_may_change_during_a_rebuild(club, monkeypatch):
    everyone, matches = club

    def play():
        finish(everyone[:4])

    void(matches[0])
    waiting = between_steps(monkeypatch, [play, play, lambda: void(matches[1]), play, play])
    rebuild()
    assert not waiting
    assert differences_from_rebuild() == []
    assert not Standing.objects.filter(sequence__lte=2 * GAP).exists()


def test_a_rebuild_that_crashed_is_taken_up_again(club, monkeypatch):
    void(club[1][0])
    between_steps(monkeypatch, [lambda: None, lambda: 1 / 0])
    with pytest.raises(ZeroDivisionError):
        rebuild()
    assert rebuild_pending()
    assert differences_from_rebuild()
    receivers.rebuild_if_requested()
    assert differences_from_rebuild() == []


def test_a_change_rates_again_only_from_its_match_on(club, monkeypatch):
    _, matches = club
    rated, after_match = [], recount.after_match
    monkeypatch.setattr(
        recount, "after_match", lambda *given: rated.append(1) or after_match(*given)
    )
    void(matches[-2])
    assert (len(rated), rebuild_pending()) == (1, False)
    void(matches[-12])
    assert rebuild_pending()
    rebuild()
    assert len(rated) == 1 + 10
    assert differences_from_rebuild() == []


def test_dating_back_renumbers_only_results_that_were_dated_into_the_same_gap(march):
    pair = players("Anna", "Bert")
    for day in (1, 20, 21):
        march(day)
        finish(pair)
    live = dict(Match.objects.values_list("pk", "sequence"))
    for day in (10, 5, 12, 5):
        enter(pair[::-1], day=date(2025, 3, day))
    days = [match.ended_at.day for match in Match.objects.order_by("sequence")]
    assert days == [1, 5, 5, 10, 12, 20, 21]
    assert live.items() <= dict(Match.objects.values_list("pk", "sequence")).items()
    assert differences_from_rebuild() == []
