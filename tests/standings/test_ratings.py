import random
import re
from itertools import permutations

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from club.members.signals import players_merging
from club.standings import ledger, receivers, recount
from club.standings.figures import NEW_METHOD, NEWCOMER, Figures, after_match, points_for
from club.standings.leaderboard import rank_of
from club.standings.models import Standing
from club.standings.ratings import differences_from_rebuild, rate_match, rebuild_pending
from club.standings.rebuild import rebuild
from club.standings.templatetags.standings import signed
from game.matches.entered import record_result
from game.matches.lifecycle import abort_match, start_match
from game.models import Match, Seat
from game.signals import Result
from tests.standings.results import board, finish, finish_at_random, players, set_status

pytestmark = [pytest.mark.django_db, pytest.mark.postgresql]


def stored():
    columns = ("sequence", "player", *Figures._fields)
    return list(Standing.objects.order_by("sequence", "player").values_list(*columns))


@pytest.fixture
def club(monkeypatch):
    monkeypatch.setattr(recount, "MATCHES_A_STEP", 7)
    everyone = players(*"ABCDEF")
    return everyone, finish_at_random(everyone, 40, random.Random(1))


def test_a_rating_is_openskills_by_place():
    anna, *_ = seated = players("Anna", "Bert", "Cleo")
    finish(seated, [2, 1, 3])
    finish(seated, [1, 1, 3])
    model = NEW_METHOD.model
    teams = model.rate([[model.rating()] for _ in seated], ranks=[2, 1, 3])
    [[expected], *_] = model.rate(teams, ranks=[1, 1, 3])
    figures = ledger.current_figures([anna.pk])[anna.pk]
    assert (figures.mu, figures.sigma) == (expected.mu, expected.sigma)
    totals = {name: (line.matches, line.wins, line.duraks) for name, line in board().items()}
    assert totals == {"Anna": (2, 0, 0), "Bert": (2, 1, 0), "Cleo": (2, 0, 2)}


@pytest.mark.parametrize("places", [(1, 2, 3, 4), (1, 1, 3, 4), (1, 2, 3, 3), (1, 1), (1, 2, 2)])
def test_among_equals_a_better_place_gains_more_and_a_shared_one_the_same(places):
    after = after_match([NEWCOMER] * len(places), places, NEW_METHOD)
    for (place, own), (other_place, other) in permutations(zip(places, after, strict=True), 2):
        assert (own.change > other.change) == (place < other_place)
    assert sum(points_for(place, places) for place in places) == 6 * len(places)


def test_only_rated_matches_and_real_cards_count():
    anna, bert = players("Anna", "Bert")
    finish([anna, bert], kind=Match.Kind.FRIENDLY)
    finish([anna, "easy"], kind=Match.Kind.PRACTICE)
    abort_match(start_match([anna.pk, bert.pk]).pk, Match.AbortReason.ADMIN)
    assert board() == {}
    record_result([anna.pk, bert.pk], [2, 1])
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
        newest = Standing.objects.filter(player=line.player_id).latest("sequence")
        assert rank_of(newest) == line.rank


def test_rating_a_match_takes_three_queries(django_assert_num_queries):
    seated = players(*"ABCD")
    finish(seated)
    with django_assert_num_queries(3):
        rate_match(Result(Match.Kind.RATED, 2, [player.pk for player in seated], [1, 2, 3, 4]))


def test_a_result_shows_each_players_change_from_one_query(client, django_assert_max_num_queries):
    finish(seated := players(*"ABCD"))
    with django_assert_max_num_queries(10) as asked:
        page = client.get(reverse("outcome", args=[Match.objects.get().pk])).text
    assert sum("standings_standing" in query["sql"] for query in asked) == 1
    changes = [signed(Standing.objects.get(player=player).change) for player in seated]
    assert re.findall("<strong>(.*?)</strong>", page) == changes


def test_a_result_is_not_stored_without_its_ratings(monkeypatch):
    anna, bert = players("Anna", "Bert")
    monkeypatch.setattr(ledger, "write", lambda entries: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        record_result([anna.pk, bert.pk], [1, 2])
    assert not Match.objects.exists()


def test_a_rebuild_from_nothing_gives_exactly_the_live_figures(club):
    live = stored()
    Standing.objects.all().delete()
    call_command("rebuild_ratings")
    assert stored() == live


def test_the_check_finds_wrong_missing_and_surplus_figures_and_changes_nothing(club):
    _, matches = club
    assert differences_from_rebuild() == []
    Standing.objects.filter(pk=Standing.objects.filter(sequence=3)[0].pk).update(mu=1.0)
    Standing.objects.filter(sequence=9)[0].delete()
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
    set_status(mistake, Match.Status.VOID)
    receivers.rebuild_if_requested()
    assert ledger.current_figures([anna.pk])[anna.pk] == ledger.current_figures([cleo.pk])[cleo.pk]
    set_status(mistake, Match.Status.FINISHED)
    receivers.rebuild_if_requested()
    assert stored() == live
    assert not rebuild_pending()


def test_merged_accounts_have_one_rating():
    anna, twin, bert, cleo, dora = players("Anna", "Anna 2", "Bert", "Cleo", "Dora")
    for winner, loser in [(anna, bert), (twin, bert), (cleo, dora), (cleo, dora)]:
        finish([winner, loser])
    Seat.objects.filter(player=twin).update(player=anna)
    players_merging.send(None, kept=anna, removed=twin)
    rebuild()
    lines = board()
    assert "Anna 2" not in lines
    assert (lines["Anna"].rating, lines["Anna"].matches) == (lines["Cleo"].rating, 2)


def between_steps(monkeypatch, happenings):
    """Make something happen after each of the rebuild's next steps has been counted."""
    step, waiting = recount.Recount.step, list(happenings)

    def interrupted(self, last):
        counted = step(self, last)
        if waiting:
            waiting.pop(0)()
        return counted

    monkeypatch.setattr(recount.Recount, "step", interrupted)
    return waiting


def test_matches_may_finish_and_history_may_change_during_a_rebuild(club, monkeypatch):
    everyone, matches = club

    def play():
        finish(everyone[:4])

    set_status(matches[0], Match.Status.VOID)
    waiting = between_steps(
        monkeypatch, [play, play, lambda: set_status(matches[1], Match.Status.VOID), play, play]
    )
    rebuild()
    assert not waiting
    assert differences_from_rebuild() == []
    assert not Standing.objects.filter(sequence__lte=2).exists()


def test_a_rebuild_that_crashed_is_taken_up_again(club, monkeypatch):
    set_status(club[1][0], Match.Status.VOID)
    between_steps(monkeypatch, [lambda: None, lambda: 1 / 0])
    with pytest.raises(ZeroDivisionError):
        rebuild()
    assert rebuild_pending()
    assert differences_from_rebuild()
    receivers.rebuild_if_requested()
    assert differences_from_rebuild() == []
