from benchmarks.ratings import report
from benchmarks.ratings.clubs import IMPROVER, Case, rounds_of, slip_rates
from benchmarks.ratings.scoring import Score, ranks_of
from club.standings.figures import NEW_METHOD, OLD_METHOD


def test_a_seeded_club_tells_the_new_rating_from_the_old_and_targets_can_be_missed():
    case = Case("middle", "4", "even")
    rounds = list(rounds_of(case, seed=0))
    assert next(rounds_of(case, seed=0)) == rounds[0]
    old, new = Score(OLD_METHOD), Score(NEW_METHOD)
    for score in (old, new):
        score.add_club(case, rounds)
    assert new.order.final[0] > old.order.final[0] > 0.5

    def met(candidate):
        return dict(report.verdicts({case: (old, candidate)}))

    assert met(new)["middle, 4, even: beats a coin"]
    # In one club, a gap of 50 is too small to tell.
    assert not any(verdict for target, verdict in met(old).items() if "of 50 " not in target)


def test_the_improver_goes_from_worst_to_best():
    case = Case("narrow", "mixed", "improver")
    assert [ranks_of(slip_rates(case, at))[IMPROVER] for at in (1, case.rounds)] == [24, 1]
    assert ranks_of([5, 1, 5]) == [2.5, 1, 2.5]
