"""Results for tests, stored through the routine that finishes every match."""

from club.members.models import Player
from club.standings import leaderboard
from club.standings.ratings import request_rebuild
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


def finish_at_random(everyone, count, rng):
    matches = []
    for _ in range(count):
        seated = rng.sample(everyone, rng.randint(2, 4))
        scores = [rng.randrange(6) for _ in seated]
        matches.append(finish(seated, [1 + sum(o < own for o in scores) for own in scores]))
    return matches


def set_status(match, status):
    Match.objects.filter(pk=match.pk).update(status=status)
    request_rebuild()


def board():
    return {line.name: line for line in leaderboard.all_time()}
