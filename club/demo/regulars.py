"""The invented players, and the casual matches that they play."""

import random
from datetime import datetime, timedelta
from itertools import accumulate

from django.contrib.auth.hashers import make_password
from django.db import connection

from club.demo.people import invented_names
from club.demo.playing import Played, Repertoire
from club.members.models import Player
from game.matches.progress import deal_to_json
from game.models import Match, Move, Seat

A_MOVE = timedelta(seconds=4)
KINDS = {Match.Kind.RATED: 90, Match.Kind.FRIENDLY: 7, Match.Kind.PRACTICE: 3}
ONE_WITHOUT_A_PHONE_IN = 6


class Regulars:
    def __init__(
        self, count: int, joined_at: datetime, rng: random.Random, distinct_deals: int
    ) -> None:
        self.rng = rng
        self.repertoire = Repertoire(distinct_deals, rng)
        players = Player.objects.bulk_create(
            Player(
                username=name,
                password=make_password(None),
                joined_at=joined_at,
                without_phone=number % ONE_WITHOUT_A_PHONE_IN == 0,
            )
            for number, name in enumerate(invented_names(count, rng), 1)
        )
        self.players = {player.pk: player for player in players}
        self.skill = {player: rng.random() for player in self.players}
        self._ids = list(self.players)
        # A few come to everything, and many only now and then.
        self._keenness = list(accumulate(rank**-0.5 for rank in range(4, count + 4)))

    def some(self, count: int) -> list[int]:
        chosen: list[int] = []
        while len(chosen) < count:
            [player] = self.rng.choices(self._ids, cum_weights=self._keenness)
            if player not in chosen:
                chosen.append(player)
        return chosen

    def play_match(self, sequence: int, ended_at: datetime) -> int:
        """Store one match, and give its id."""
        rng = self.rng
        [kind] = rng.choices(list(KINDS), list(KINDS.values()))
        seated = self._seat(rng.choice((2, 3, 3, 4, 4)), kind)
        played = self.repertoire.match_for([self.skill[each] if each else 1.0 for each in seated])
        return _store(played, seated, kind, sequence, ended_at)

    def _seat(self, size: int, kind: str) -> list[int | None]:
        """Choose who plays. None is a computer player."""
        computers = size - 1 if kind == Match.Kind.PRACTICE else 0
        seated = [*[None] * computers, *self.some(size - computers)]
        self.rng.shuffle(seated)
        return seated


def store_moves(match_id: int, played: Played, started_at: datetime) -> None:
    # Plain SQL, because a big club has millions of moves.
    stamp, author = connection.ops.adapt_datetimefield_value, Move.By.BOT.value
    with connection.cursor() as cursor:
        cursor.executemany(
            'INSERT INTO game_move (match_id, number, text, "by", at) VALUES (%s, %s, %s, %s, %s)',
            [
                (match_id, number, text, author, stamp(started_at + A_MOVE * number))
                for number, text in enumerate(played.moves, 1)
            ],
        )


def _store(
    played: Played, seated: list[int | None], kind: str, sequence: int, ended_at: datetime
) -> int:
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
    store_moves(match.pk, played, started_at)
    return match.pk
