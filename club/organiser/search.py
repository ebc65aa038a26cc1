"""Finding players and matches. The database cannot ignore case in every script, but keys can."""

from django.db.models import Prefetch, QuerySet

from club.members.models import Player
from club.members.names import plain_key
from game.models import Match, Seat

_LONGEST_SEARCH = 100


def players_matching(players: QuerySet[Player], text: str) -> QuerySet[Player]:
    """Those whose names contain every word, whatever the case and accents."""
    for word in plain_key(text[:_LONGEST_SEARCH]).split():
        players = players.filter(plain_key__contains=word)
    return players


def matches_matching(matches: QuerySet[Match], text: str) -> QuerySet[Match]:
    """By number, or by a player's name."""
    text = text.strip()
    if not text:
        return matches
    if text.isdecimal() and len(text) < 10:
        return matches.filter(pk=int(text))
    players = players_matching(Player.objects.all(), text)
    return matches.filter(pk__in=Seat.objects.filter(player__in=players).values("match"))


def listed_matches() -> QuerySet[Match]:
    """Newest first, with their players and without their cards."""
    seats = Prefetch("seats", Seat.objects.select_related("player"))
    return Match.objects.defer("deal").prefetch_related(seats).order_by("-pk")
