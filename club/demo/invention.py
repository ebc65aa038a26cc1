"""Writes the invented club's history: seasons of casual evenings, then leagues of nights."""

import random
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from tqdm import tqdm

from club.demo import MATCHES_FOR_A_NIGHT, nights, secretary
from club.demo.regulars import Regulars
from club.members.models import Player
from club.nights import days
from club.results.housekeeping import catch_up
from club.site.models import Club
from club.standings import tally
from club.standings.models import RebuildRequest, Season
from club.standings.seasons import crown
from game.matches.order import make_room
from game.models import Match

MATCHES_AN_EVENING = 30
MAX_EVENINGS = 104
EVENINGS_A_SEASON = 8
EVENING = timedelta(hours=3)
USUAL_NIGHTS = 7
NIGHTS_A_LEAGUE = 50
WEEKS_A_YEAR = 52


def invent_club(
    players: int, matches: int, night_count: int | None, seed: int, distinct_deals: int
) -> None:
    """Fill an empty club.

    At most `distinct_deals` matches are played out, and the others repeat them.
    """
    rng = random.Random(seed)
    club = Club.load()
    club.name = "Demo club (invented)"
    club.announcement = "This is a demonstration. Its players and results are invented."
    club.save()
    if night_count is None:
        night_count = min(USUAL_NIGHTS, matches // MATCHES_FOR_A_NIGHT)
    first_league = min(NIGHTS_A_LEAGUE, (night_count + 1) // 2)  # It ends with a tournament.
    plans = [nights.Plan.drawn(players, n == first_league, rng) for n in range(1, night_count + 1)]
    *earlier, today = _shares(matches - sum(plan.deals for plan in plans))
    evenings: list[int | nights.Plan] = [*earlier, *plans, today]
    beginnings = _beginnings(len(evenings))
    # For each evening that starts a season, how many nights count in it.
    starts: dict[int, int | None] = dict.fromkeys(
        range(0, len(earlier) if plans else len(evenings), EVENINGS_A_SEASON)
    )
    if plans:
        leagues = range(len(earlier), len(earlier) + max(night_count, 2), first_league)
        starts |= dict.fromkeys(leagues, min(night_count, NIGHTS_A_LEAGUE) // 3 or 1)
    RebuildRequest.objects.create()  # Rating everything once, at the end, is much quicker.

    regulars = Regulars(players, beginnings[0] - timedelta(days=1), rng, distinct_deals)
    Player.objects.update(last_login=timezone.now())  # Or nobody would count as having a phone.
    with tqdm(total=matches, unit=" matches", disable=None) as progress:
        for number, (evening, begins) in enumerate(zip(evenings, beginnings, strict=True)):
            with transaction.atomic():
                if number in starts:
                    _next_season(beginnings[number - 1], begins, starts[number])
                if isinstance(evening, nights.Plan):
                    nights.play_night(evening, regulars, begins)
                else:
                    _play_casually(evening, regulars, begins)
            progress.update(Match.objects.count() - progress.n)
    catch_up()
    secretary.keep_the_books(regulars, beginnings[0].year)
    Player.objects.update(last_login=None)
    catch_up()
    for season in Season.objects.all():
        crown(season)


def _shares(matches: int) -> list[int]:
    """How many casual matches each evening has."""
    count = max(1, min(MAX_EVENINGS, matches // MATCHES_AN_EVENING))
    return [matches // count + (number < matches % count) for number in range(count)]


def _beginnings(count: int) -> list[datetime]:
    """When each evening began.

    They fill about a year or more, and the last evening has only just stopped.
    """
    today = days.beginning_of(days.today())
    apart = timedelta(weeks=round(WEEKS_A_YEAR / count) or 1)
    earlier = [today.replace(hour=19) - apart * ago for ago in range(count - 1, 0, -1)]
    return [*earlier, max(today, timezone.now() - EVENING)]


def _play_casually(matches: int, regulars: Regulars, begins: datetime) -> None:
    length, season = min(EVENING, timezone.now() - begins), Season.running()
    played = [
        regulars.play_match(sequence, begins + length * number / matches)
        for number, sequence in enumerate(make_room(matches), 1)
    ]
    tally.count(dict.fromkeys(played, season.pk if season else None))


def _next_season(last_evening: datetime, first_evening: datetime, best_nights: int | None) -> None:
    Season.objects.filter(last_day=None).update(last_day=days.day_of(last_evening))
    name = f"Demo {'league' if best_nights else 'season'} {Season.objects.count() + 1}"
    Season.objects.create(name=name, first_day=days.day_of(first_evening), best_nights=best_nights)
