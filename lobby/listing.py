"""The part of the lobby that is the same for everybody: tables, live matches, who is online."""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from django.contrib.auth import get_user_model
from django.template.loader import render_to_string

from game.engine import GAMES
from game.models import Match, Seat
from game.runtime.presence import presence
from game.runtime.shared import Shared
from game.signals import club_rules
from game.wording import bot_name, namesake_numbers
from lobby.changes import last_change
from lobby.dealing import seats_with_people
from lobby.waiting_table import WaitingTable


class ListingKey(NamedTuple):
    """All that the list's content depends on, in a form that is cheap to fetch and compare."""

    last_change: str | None
    watchers: tuple[tuple[int, int], ...]  # Each live match's id, and how many watch it.
    still_playing: int  # With the same live matches, this can only fall.
    online: frozenset[int]
    club_game: str


class ListedSeat(NamedTuple):
    name: str
    is_bot: bool
    is_out: bool


@dataclass(frozen=True)
class LiveMatch:
    pk: int
    kind: str
    other_game: str  # Its game's name, unless that is the club's.
    players: list[ListedSeat]
    watching: int


def listing_html() -> str:
    return _shared.get(_key, _render)


def _key() -> ListingKey:
    live = Match.objects.filter(status=Match.Status.LIVE).order_by("-pk")
    return ListingKey(
        last_change(),
        tuple((pk, presence.audience(pk).watching) for pk in live.values_list("pk", flat=True)),
        Seat.objects.filter(playing=True, player__isnull=False).count(),
        presence.online,
        club_rules().key,
    )


def _render(key: ListingKey) -> str:
    online = get_user_model().objects.filter(pk__in=key.online, is_active=True)
    held = dict(seats_with_people().values_list("player", "match"))
    context = {
        "waiting_tables": sorted(WaitingTable.all(), key=lambda waiting: not waiting.free_chairs),
        "matches": _live_matches(dict(key.watchers), key.club_game),
        "online": [(each, held.get(each.pk)) for each in online.only("username").by_name()],
    }
    # Without a request, nothing personal can get in.
    return render_to_string("lobby/listing.html", context)


def _live_matches(watchers: dict[int, int], club_game: str) -> list[LiveMatch]:
    seats = Seat.objects.filter(match__status=Match.Status.LIVE).order_by("-match_id", "number")
    of_match = "match_id", "match__kind", "match__rules_key"
    rows = seats.values_list(*of_match, "player__username", "bot", "playing")
    kinds = {kind.value: str(kind.label) for kind in Match.Kind}
    matches = []
    for (pk, kind, game), group in groupby(rows, lambda row: row[:3]):
        seated = list(group)
        numbers = namesake_numbers([bot for *_, bot, _playing in seated])
        players = [
            ListedSeat(bot_name(bot, number), True, False)
            if bot
            else ListedSeat(name, False, not playing)
            for (*_, name, bot, playing), number in zip(seated, numbers, strict=True)
        ]
        other_game = "" if game == club_game else GAMES[game].name
        matches.append(LiveMatch(pk, kinds[kind], other_game, players, watchers.get(pk, 0)))
    return matches


_shared: Shared[ListingKey, str] = Shared()
