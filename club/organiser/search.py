"""Finding and listing matches."""

from django.db.models import Prefetch, Q, QuerySet
from django.utils.translation import gettext as _

from club.members.models import Player
from game.models import Match, Seat
from game.runtime.refused import Refused

# Gathering the matches of many more than this takes seconds in a big club.
MOST_PLAYERS = 20


def matches_matching(matches: QuerySet[Match], text: str) -> QuerySet[Match]:
    """Find matches by number, or by a player's name. Raises Refused if it fits too many players."""
    text = text.strip()
    if not text:
        return matches
    exact = Player.objects.named(text) if text.isprintable() else None
    if text.isdecimal() and len(text) < 10:  # It may be a name too, such as 007.
        theirs = Seat.objects.filter(player=exact.pk if exact else 0).values("match")
        return matches.filter(Q(pk=int(text)) | Q(pk__in=theirs))
    fitting = Player.objects.matching(text)[: MOST_PLAYERS + 1]
    players = [exact] if exact else list(fitting)
    if len(players) > MOST_PLAYERS:
        raise Refused(
            "search_too_wide", _("Too many players fit that search. Type more of the name.")
        )
    return matches.filter(pk__in=Seat.objects.filter(player__in=players).values("match"))


def listed_matches() -> QuerySet[Match]:
    """The matches, newest first, with their players and without their cards."""
    seats = Prefetch("seats", Seat.objects.select_related("player"))
    return Match.objects.defer("deal").prefetch_related(seats).order_by("-pk")
