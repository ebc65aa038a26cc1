"""The club as CSV. Headers and fixed words are English in every language, for other programs."""

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.utils import translation

from club.members.models import Player
from club.roster.csv_format import PLAYER_COLUMNS, guarded
from club.site.models import Club
from club.standings import leaderboard
from game.models import Match, Seat
from game.wording import bot_name

Rows = Iterator[Sequence[object]]


def export(what: str, delimiter: str = ",") -> bytes:
    """UTF-8 with the byte-order mark by which Excel knows it."""
    text = io.StringIO(newline="")
    with translation.override("en"):
        csv.writer(text, delimiter=delimiter).writerows(EXPORTS[what]())
    return text.getvalue().encode("utf-8-sig")


def _players() -> Rows:
    yield PLAYER_COLUMNS
    zone = Club.load().zone
    lines = {line.player_id: line for line in leaderboard.all_time()}
    for player in Player.objects.filter(erased=False).by_name():
        line = lines.get(player.pk)
        yield (
            guarded(player.username),
            player.pk,
            player.joined_at.astimezone(zone).date(),
            "unclaimed" if player.unclaimed else "active" if player.is_active else "suspended",
            player.role.value,
            line.rating if line else "",
            line.matches if line else 0,
        )


def _matches() -> Rows:
    seat_columns = [f"{word}_{number}" for number in (1, 2, 3, 4) for word in ("player", "place")]
    yield ("match", "ended", "kind", "status", "seats", *seat_columns)
    zone = Club.load().zone
    names = {pk: guarded(name) for pk, name in Player.objects.values_list("pk", "username")}
    over: Any = Seat.objects.exclude(match__status=Match.Status.LIVE).order_by("match", "number")
    rows = over.values_list(
        "match", "match__ended_at", "match__kind", "match__status", "player", "bot", "place"
    )
    for (number, ended_at, kind, status), seats in groupby(rows.iterator(), itemgetter(0, 1, 2, 3)):
        cells = []
        for *_, player, bot, place in seats:
            cells += [bot_name(bot) if bot else names.get(player, ""), place]
        ended = f"{ended_at.astimezone(zone):%Y-%m-%d %H:%M:%S}"
        padding = [""] * (len(seat_columns) - len(cells))
        yield (number, ended, kind, status, len(cells) // 2, *cells, *padding)


def _leaderboard() -> Rows:
    yield ("rank", "name", "rating", "provisional", "matches", "wins", "durak")
    for line in leaderboard.all_time():
        name, provisional = guarded(line.name), "yes" if line.provisional else "no"
        yield (line.rank, name, line.rating, provisional, line.matches, line.wins, line.duraks)


EXPORTS: dict[str, Callable[[], Rows]] = {
    "players": _players,
    "matches": _matches,
    "leaderboard": _leaderboard,
}
