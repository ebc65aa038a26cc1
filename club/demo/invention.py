"""Writes the invented club: its players, weekly evenings up to tonight, and seasons."""

import random
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import accumulate

from django.contrib.auth.hashers import make_password
from django.db import connection, transaction
from django.utils import timezone
from tqdm import tqdm

from club.demo.people import invented_names
from club.demo.playing import Played, play_out
from club.members.models import Player
from club.site.models import Club
from club.standings.models import Season
from club.standings.periods import evening_began
from club.standings.ratings import request_rebuild
from club.standings.rebuild import rebuild
from game.matches.progress import deal_to_json
from game.models import Match, Move, Seat

MATCHES_AN_EVENING = 30
MAX_EVENINGS = 104
EVENINGS_A_SEASON = 8
EVENING = timedelta(hours=3)
A_MOVE = timedelta(seconds=4)
KINDS = {Match.Kind.RATED: 90, Match.Kind.FRIENDLY: 7, Match.Kind.PRACTICE: 3}


def invent_club(players: int, matches: int, seed: int, distinct_deals: int | None) -> None:
    """With `distinct_deals`, only so many are played, and the later matches repeat them."""
    rng = random.Random(seed)
    club = Club.load()
    club.name = "Demo club (invented)"
    club.announcement = "This is a demonstration. Its players and results are invented."
    club.save()
    evenings = list(_evenings(matches, evening_began(club.zone)))
    regulars = _Regulars(players, evenings[0][0] - timedelta(days=1), rng, distinct_deals)
    with tqdm(total=matches, unit=" matches", disable=None) as progress:
        for number, endings in enumerate(evenings):
            with transaction.atomic():
                if number % EVENINGS_A_SEASON == 0:
                    _next_season(number // EVENINGS_A_SEASON + 1, endings[0], regulars.played)
                for ended_at in endings:
                    regulars.play_match(ended_at)
                    progress.update()
    request_rebuild()
    rebuild()


def _evenings(matches: int, today_began: datetime) -> Iterator[list[datetime]]:
    """When each evening's matches end. The last evening has only just stopped."""
    count = max(1, min(MAX_EVENINGS, matches // MATCHES_AN_EVENING))
    now = timezone.now()
    for weeks_ago in reversed(range(count)):
        if weeks_ago:
            begins = today_began.replace(hour=19) - timedelta(weeks=weeks_ago)
            length = EVENING
        else:
            begins = max(today_began, now - EVENING)
            length = now - begins
        share = matches // count + (weeks_ago < matches % count)
        yield [begins + length * (index + 1) / share for index in range(share)]


def _next_season(number: int, first_result: datetime, played: int) -> None:
    moment = first_result - timedelta(hours=1)
    Season.objects.filter(ended_at=None).update(ended_at=moment, last_sequence=played)
    Season.objects.create(name=f"Demo season {number}", started_at=moment, after_sequence=played)


class _Regulars:
    def __init__(
        self, count: int, joined_at: datetime, rng: random.Random, distinct_deals: int | None
    ) -> None:
        self.played = 0
        self._rng = rng
        self._distinct_deals = distinct_deals
        self._repertoire: list[Played] = []
        players = Player.objects.bulk_create(
            Player(
                username=name,
                password=make_password(None),
                joined_at=joined_at,
            )
            for name in invented_names(count, rng)
        )
        self._ids = [player.pk for player in players]
        self._skill = {player: rng.random() for player in self._ids}
        # A few come to everything, and many only now and then.
        self._keenness = list(accumulate(rank**-0.5 for rank in range(4, count + 4)))

    def play_match(self, ended_at: datetime) -> None:
        rng = self._rng
        [kind] = rng.choices(list(KINDS), list(KINDS.values()))
        if self._distinct_deals and len(self._repertoire) >= self._distinct_deals:
            played = rng.choice(self._repertoire)
            seated = self._seat(len(played.places), kind)
        else:
            seated = self._seat(rng.choice((2, 3, 3, 4, 4)), kind)
            played = play_out([self._skill[each] if each else 1.0 for each in seated], rng)
            if self._distinct_deals:
                self._repertoire.append(played)
        self.played += 1
        _store(played, seated, kind, self.played, ended_at)

    def _seat(self, size: int, kind: str) -> list[int | None]:
        """None is a computer player."""
        seated: list[int | None] = [None] * (size - 1 if kind == Match.Kind.PRACTICE else 0)
        while len(seated) < size:
            [player] = self._rng.choices(self._ids, cum_weights=self._keenness)
            if player not in seated:
                seated.append(player)
        self._rng.shuffle(seated)
        return seated


def _store(
    played: Played, seated: list[int | None], kind: str, sequence: int, ended_at: datetime
) -> None:
    started_at = ended_at - A_MOVE * len(played.moves)
    match = Match.objects.create(
        kind=kind,
        status=Match.Status.FINISHED,
        size=len(seated),
        deal=deal_to_json(played.deal),
        started_at=started_at,
        ended_at=ended_at,
        sequence=sequence,
    )
    Seat.objects.bulk_create(
        Seat(
            match=match,
            number=number,
            player_id=player,
            bot="" if player else "normal",
            place=place,
            opened=True,
        )
        for number, (player, place) in enumerate(zip(seated, played.places, strict=True))
    )
    # Plain SQL, because a big club has millions of moves.
    stamp, author = connection.ops.adapt_datetimefield_value, Move.By.BOT.value
    with connection.cursor() as cursor:
        cursor.executemany(
            'INSERT INTO game_move (match_id, number, text, "by", at) VALUES (%s, %s, %s, %s, %s)',
            [
                (match.pk, number, text, author, stamp(started_at + A_MOVE * number))
                for number, text in enumerate(played.moves, 1)
            ],
        )
