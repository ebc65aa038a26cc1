"""The club as CSV. Headers and fixed words are English in every language, for other programs."""

from collections.abc import Callable
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from club.members.models import Player
from club.nights.models import Night, NightMatch
from club.roster.reading.headers import PLAYER_COLUMNS
from club.sharing.csv_files import Rows, as_csv, guarded, rows_of
from club.sharing.sources import sheet_of_night, sheet_of_season
from club.site.models import Club
from club.standings import leaderboard, visits
from club.standings.models import Season
from game.models import Match, Seat
from game.runtime.refused import Refused
from game.wording import bot_name


def export(what: str, delimiter: str = ",", *ids: int) -> bytes:
    """One of EXPORTS as a CSV file. Only standings take an id."""
    with timezone.override(Club.load().zone):
        return as_csv(EXPORTS[what](*ids), delimiter)  # It may refuse, in the reader's language.


def _players() -> Rows:
    yield (*PLAYER_COLUMNS, "membership", "last_came")
    came = visits.last_came()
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
            player.membership,
            came.get(player.pk, ""),
        )


def _matches() -> Rows:
    seat_columns = [f"{word}_{number}" for number in (1, 2, 3, 4) for word in ("player", "place")]
    yield ("match", "ended", "kind", "status", "seats", *seat_columns, "night", "round", "game")
    names = {pk: guarded(name) for pk, name in Player.objects.values_list("pk", "username")}
    rounds = {
        match: (night, "final" if is_final else number)
        for *matches, night, number, is_final in NightMatch.objects.values_list(
            "match", "replaced", *(f"table__round__{f}" for f in ("night", "number", "is_final"))
        )
        for match in matches
    }
    over: Any = Seat.objects.exclude(match__status=Match.Status.LIVE).order_by("match", "number")
    of_match = "match", "match__ended_at", "match__kind", "match__status", "match__rules_key"
    rows = over.values_list(*of_match, "player", "bot", "place").iterator()
    for (number, ended_at, kind, status, game), seats in groupby(rows, itemgetter(slice(5))):
        cells = []
        for player, bot, place in (seat[5:] for seat in seats):
            cells += [bot_name(bot) if bot else names.get(player, ""), place]
        ended = f"{timezone.localtime(ended_at):%Y-%m-%d %H:%M:%S}"
        padding = [""] * (len(seat_columns) - len(cells))
        where = rounds.get(number, ("", ""))
        yield (number, ended, kind, status, len(cells) // 2, *cells, *padding, *where, game)


def _leaderboard() -> Rows:
    yield ("rank", "name", "rating", "provisional", "matches", "wins", "durak")
    for row in leaderboard.all_time():
        name, provisional = guarded(row.name), "yes" if row.provisional else "no"
        yield (row.rank, name, row.rating, provisional, row.played, row.wins, row.duraks)


def _night(pk: int | None = None) -> Rows:
    """A night's rows: by default the latest that has standings, so not one just opened."""
    finished = NightMatch.objects.filter(match__status=Match.Status.FINISHED)
    played = finished.values_list("table__round__night", flat=True)
    nights = Night.objects.filter(Q(pk=pk) if pk else Q(pk__in=played) | Q(from_totals=True))
    if not (night := nights.order_by("opened_at", "pk").last()):
        raise Refused(
            "not_found", _("There is no such night.") if pk else _("No night has been played yet.")
        )
    return rows_of(sheet_of_night(night))


def _season(pk: int | None = None) -> Rows:
    if not (season := (Season.objects.filter(pk=pk) if pk else Season.objects).first()):
        raise Refused(
            "not_found",
            _("There is no such season.") if pk else _("No season has been started yet."),
        )
    return rows_of(sheet_of_season(season))


EXPORTS: dict[str, Callable[..., Rows]] = {
    "players": _players,
    "matches": _matches,
    "leaderboard": _leaderboard,
    "night": _night,
    "season": _season,
}
