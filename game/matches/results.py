"""Storing places and finishing a match.

Finishing is on the path of a move, so it uses plain SQL: the ORM took a third of the server's time.
"""

from collections.abc import Iterable, Sequence
from itertools import compress
from typing import cast

from django.db import connection
from django.utils import timezone

from game.matches.order import number_after
from game.models import Match
from game.runtime import news
from game.signals import Result, match_finishing

_READ = (
    "SELECT seat.player_id, seat.place, seat.opened, game_match.kind, "
    "(SELECT MAX(sequence) FROM game_match) "
    "FROM game_seat seat JOIN game_match ON game_match.id = seat.match_id "
    "WHERE seat.match_id = %s ORDER BY seat.number"
)
_PLACE = "UPDATE game_seat SET place = %s, playing = FALSE WHERE match_id = %s AND number = %s"
_FINISH = "UPDATE game_match SET status = %s, ended_at = %s, sequence = %s WHERE id = %s"


def store_places(match_id: int, places: Sequence[int | None]) -> None:
    """Free the seats that now have a place, and finish the match if all have one.

    A rated match becomes a friendly one if a seat that was never opened gets a place.
    Call it inside `exclusive()`, which keeps the finishing order the same as the order of commits.
    """
    with connection.cursor() as cursor:
        cursor.execute(_READ, [match_id])
        players, places_before, opened, (kind, *_), (last, *_) = zip(
            *cursor.fetchall(), strict=True
        )
        placed = [number for number, place in enumerate(places) if place != places_before[number]]
        for number in placed:
            cursor.execute(_PLACE, [places[number], match_id, number])
        if kind == Match.Kind.RATED and not all(compress(opened, places)):
            kind = Match.Kind.FRIENDLY.value
            Match.objects.filter(pk=match_id).update(kind=kind)
            news.changed(f"match:{match_id}")
        if None in places:
            _announce_going_out(players[number] for number in placed)
            return
        result = Result(
            match_id, kind, number_after(last or 0), players, cast(Sequence[int], places)
        )
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        cursor.execute(_FINISH, [Match.Status.FINISHED.value, now, result.sequence, match_id])
    match_finishing.send(Match, result=result)
    news.changed("results")
    announce_seats(match_id, players)


def announce_seats(match_id: int, player_ids: Iterable[int | None]) -> None:
    """Tell the pages that show who plays where."""
    personal = (f"player:{player_id}" for player_id in player_ids if player_id)
    news.changed("seats", f"match:{match_id}", *personal)
    news.housekeeping_due()


def _announce_going_out(player_ids: Iterable[int | None]) -> None:
    """The others' pages show nothing new yet, and every page that is told costs a request."""
    own = (f"{topic}:{pk}" for pk in player_ids if pk for topic in ("player", "out"))
    news.changed("seats", *own)
    news.housekeeping_due()
