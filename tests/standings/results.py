"""Results for tests: through the routine that finishes a match on phones, or through the door."""

import re
from itertools import count

from club.members.models import Player
from club.results.door import submit
from club.results.honours import NeedsAgreement
from club.results.matches import CountAgain, EnterMatch, Void
from club.results.seasons import EndSeason, StartSeason
from club.standings import leaderboard, ledger
from club.standings.models import Season
from game.matches.order import latest_sequence
from game.matches.results import store_places
from game.models import Match, Seat
from game.runtime.locking import exclusive


def players(*names):
    return [Player.objects.create_user(name) for name in names]


def finish(seated, places=None, kind=Match.Kind.RATED):
    """Without `places` they finish in the order given. A string is a computer player."""
    with exclusive():
        match = Match.objects.create(kind=kind, size=len(seated))
        for number, each in enumerate(seated):
            who = {"bot": each} if isinstance(each, str) else {"player": each}
            Seat.objects.create(match=match, number=number, opened=True, **who)
        store_places(match.pk, places or range(1, len(seated) + 1))
    match.refresh_from_db()
    return match


def finish_at_random(everyone, number, rng):
    matches = []
    for _ in range(number):
        seated = rng.sample(everyone, rng.randint(2, 4))
        scores = [rng.randrange(6) for _ in seated]
        matches.append(finish(seated, [1 + sum(o < own for o in scores) for own in scores]))
    return matches


def board():
    return {row.name: row for row in leaderboard.all_time()}


def secretary():
    """An admin, made only if the test has none."""
    return Player.objects.admins().first() or Player.objects.create_superuser("Secretary")


def agreeing(change, by=None):
    """Submit a change, and agree to whoever it moves."""
    by = by or secretary()
    try:
        return submit(change, by)
    except NeedsAgreement as question:
        return submit(change, by, [question.token])


def post_agreeing(client, path, fields=None):
    """Send a form, and say yes if it asks. Gives the page that follows."""
    fields = fields or {}
    page = client.post(path, fields, follow=True)
    if question := re.search(r'name="agreed"\s+value="(\w+)"', page.text):
        page = client.post(path, fields | {"agreed": question[1]}, follow=True)
    assert page.status_code == 200
    return page.text


def enter(seated, places=None, day=None):
    """A match with real cards. Without `places` they finish in the order given."""
    agreeing(
        EnterMatch({each.pk: n for each, n in zip(seated, places or count(1), strict=False)}, day)
    )
    return Match.objects.latest("pk")


def void(match):
    agreeing(Void(match.pk))


def count_again(match):
    agreeing(CountAgain(match.pk))


def start_season(name, best_nights=None):
    agreeing(StartSeason(name, best_nights=best_nights))
    return Season.running()


def end_season(season):
    agreeing(EndSeason(season.pk))
    season.refresh_from_db()


def figures_now(player_ids):
    return ledger.figures_before(latest_sequence() + 1, player_ids)
