"""Finding players. The database cannot ignore case in every script, but keys can."""

from django.db.models import QuerySet

from club.members.models import Player
from club.members.names import plain_key

_LONGEST_SEARCH = 100


def players_matching(players: QuerySet[Player], text: str) -> QuerySet[Player]:
    """Those whose names contain every word, whatever the case and accents."""
    for word in plain_key(text[:_LONGEST_SEARCH]).split():
        players = players.filter(plain_key__contains=word)
    return players
