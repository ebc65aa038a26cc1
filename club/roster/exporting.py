"""The club as CSV. Headers and fixed words are English in every language, for other programs."""

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.utils import timezone, translation
from django.utils.translation import gettext as _

from club.members.models import Player
from club.nights.models import Night, NightMatch
from club.roster.csv_format import PLAYER_COLUMNS, guarded
from club.sharing.sheet import Cell, Sheet
from club.sharing.sources import sheet_of_night, sheet_of_season
from club.site.models import Club
from club.standings import leaderboard
from club.standings.models import Season
from game.models import Match, Seat
from game.runtime.refused import Refused
from game.wording import bot_name

Rows = Iterator[Sequence[object]]


def export(what: str, delimiter: str = ",", *ids: int) -> bytes:
    """UTF-8 with the byte-order mark by which Excel knows it. Only standings take an id."""
    text = io.StringIO(newline="")
    # An Excel that wants semicolons reads 9.5 as the ninth of May.
    point = "," if delimiter == ";" else "."
    with timezone.override(Club.load().zone):
        rows = EXPORTS[what](*ids)  # It may refuse, in the reader's language.
        with translation.override("en"):
            csv.writer(text, delimiter=delimiter).writerows(
                [_figure(cell, point) if isinstance(cell, Cell) else cell for cell in row]
                for row in rows
            )
    return text.getvalue().encode("utf-8-sig")


def _figure(cell: Cell, point: str) -> str:
    if cell.value is None:
        return ""
    return f"{cell.value:.3f}".rstrip("0").removesuffix(".").replace(".", point)


def _players() -> Rows:
    yield PLAYER_COLUMNS
    rows = {row.player: row for row in leaderboard.all_time()}
    for player in Player.objects.filter(erased=False).by_name():
        row = rows.get(player.pk)
        yield (
            guarded(player.username),
            player.pk,
            timezone.localdate(player.joined_at),
            "unclaimed" if player.unclaimed else "active" if player.is_active else "suspended",
            player.role.value,
            row.rating if row else "",
            row.played if row else 0,
        )


def _matches() -> Rows:
    seat_columns = [f"{word}_{number}" for number in (1, 2, 3, 4) for word in ("player", "place")]
    yield ("match", "ended", "kind", "status", "seats", *seat_columns, "night", "round")
    names = {pk: guarded(name) for pk, name in Player.objects.values_list("pk", "username")}
    rounds = {
        match: (night, "final" if is_final else number)
        for *matches, night, number, is_final in NightMatch.objects.values_list(
            "match", "replaced", *(f"table__round__{f}" for f in ("night", "number", "is_final"))
        )
        for match in matches
    }
    over: Any = Seat.objects.exclude(match__status=Match.Status.LIVE).order_by("match", "number")
    rows = over.values_list(
        "match", "match__ended_at", "match__kind", "match__status", "player", "bot", "place"
    )
    for (number, ended_at, kind, status), seats in groupby(rows.iterator(), itemgetter(0, 1, 2, 3)):
        cells = []
        for player, bot, place in (seat[4:] for seat in seats):
            cells += [bot_name(bot) if bot else names.get(player, ""), place]
        ended = f"{timezone.localtime(ended_at):%Y-%m-%d %H:%M:%S}"
        padding = [""] * (len(seat_columns) - len(cells))
        where = rounds.get(number, ("", ""))
        yield (number, ended, kind, status, len(cells) // 2, *cells, *padding, *where)


def _leaderboard() -> Rows:
    yield ("rank", "name", "rating", "provisional", "matches", "wins", "durak")
    for row in leaderboard.all_time():
        name, provisional = guarded(row.name), "yes" if row.provisional else "no"
        yield (row.rank, name, row.rating, provisional, row.played, row.wins, row.duraks)


def _night(pk: int | None = None) -> Rows:
    """By default the latest that has standings, so not one that has only just been opened."""
    finished = NightMatch.objects.filter(match__status=Match.Status.FINISHED)
    played = finished.values_list("table__round__night", flat=True)
    nights = Night.objects.filter(pk__in=[pk] if pk else played)
    if not (night := nights.order_by("opened_at", "pk").last()):
        raise Refused(
            "not_found", _("There is no such night.") if pk else _("No night has been played yet.")
        )
    return _standings(sheet_of_night(night))


def _season(pk: int | None = None) -> Rows:
    if not (season := (Season.objects.filter(pk=pk) if pk else Season.objects).first()):
        raise Refused(
            "not_found",
            _("There is no such season.") if pk else _("No season has been started yet."),
        )
    return _standings(sheet_of_season(season))


def _standings(sheet: Sheet) -> Rows:
    yield ("rank", "name", *(column.key for column in sheet.columns))
    for row in sheet.rows:
        yield (row.rank, guarded(row.name), *row.cells)


EXPORTS: dict[str, Callable[..., Rows]] = {
    "players": _players,
    "matches": _matches,
    "leaderboard": _leaderboard,
    "night": _night,
    "season": _season,
}
