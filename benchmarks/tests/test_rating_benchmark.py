from benchmarks.ratings import report
from benchmarks.ratings.clubs import IMPROVER, Case, rounds_of, slip_rates
from benchmarks.ratings.scoring import Score, ranks_of
from club.standings.figures import METHOD, method_with


def test_a_seeded_club_tells_the_rating_from_a_jumpy_one_and_targets_can_be_missed():
    case = Case("middle", "4", "even")
    rounds = list(rounds_of(case, seed=0))
    assert next(rounds_of(case, seed=0)) == rounds[0]
    jumpy, ours = Score(method_with(beta=4, tau=2, rating_per_mu=30)), Score(METHOD)
    for score in (jumpy, ours):
        score.add_club(case, rounds)
    assert ours.order.final[0] > jumpy.order.final[0] > 0
    assert dict(report.verdicts({case: ours}))["middle, 4, even: beats a coin"]
    # In one club, a gap of 50 is too small to tell.
    assert not any(met for target, met in report.verdicts({case: jumpy}) if "of 50 " not in target)


def test_the_improver_goes_from_worst_to_best():
    case = Case("narrow", "mixed", "improver")
    assert [ranks_of(slip_rates(case, at))[IMPROVER] for at in (1, case.rounds)] == [24, 1]
    assert ranks_of([5, 1, 5]) == [2.5, 1, 2.5]
