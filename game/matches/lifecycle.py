"""Starting matches, and ending them from outside the table."""

import random
from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from game.bots.levels import LEVELS
from game.engine import Action, Deal, Rules, play, shuffle
from game.engine import Move as EngineMove
from game.matches.announcement import Announcement
from game.matches.info import first_at_table
from game.matches.progress import deal_to_json, progress_of
from game.matches.results import announce_seats, store_places
from game.matches.storing import NewMove, insert
from game.matches.timekeeping import clocks_paused
from game.models import Clock, Match, Move, Seat
from game.runtime import news
from game.runtime.locking import exclusive
from game.runtime.refused import Refused
from game.signals import club_rules, match_starting

Occupant = int | str  # A player's id, or a computer player's level.

STILL_PLAYING = _("You are still in a match. Finish it or resign first.")


def current_match(player_id: int) -> Match | None:
    """The live match in which this player has not yet gone out."""
    return Match.objects.filter(seats__player_id=player_id, seats__playing=True).first()


def start_match(
    occupants: Sequence[Occupant],
    *,
    rated: bool = True,
    clock_seconds: int = Clock.STANDARD,
    rules: Rules | None = None,
    deal: Deal | None = None,
    announcement: Announcement | None = None,
) -> Match:
    """Deal to the occupants in seat order. With a computer player it is a practice match.

    The game is that of `rules` or of the given `deal`, or else the club's.
    Anyone's solo practice match gives way. If one of them is in any other, this is Refused.
    """
    players = [occupant for occupant in occupants if isinstance(occupant, int)]
    if not all(occupant in LEVELS for occupant in occupants if isinstance(occupant, str)):
        raise ValueError(f"A computer player's level is one of {LEVELS}.")
    deal = deal or shuffle(len(occupants), random.SystemRandom(), rules or club_rules())
    if rules not in (None, deal.rules):
        raise ValueError(f"These cards were dealt for {deal.rules.name}.")
    announcement = announcement or Announcement()
    kind = Match.Kind.RATED if rated else Match.Kind.FRIENDLY
    practice = len(players) < len(occupants)
    with exclusive():
        busy = Seat.objects.filter(player__in=players, playing=True)
        for player_id in busy.values_list("player", flat=True):
            make_free(player_id)
        match = Match(
            kind=Match.Kind.PRACTICE if practice else kind,
            rules_key=deal.rules.key,
            size=len(occupants),
            deal=deal_to_json(deal),
            clock_seconds=clock_seconds,
            paused=clocks_paused(),
            known_cards=practice,
            first_at_table=first_at_table([announcement.after]).get(announcement.after)
            if announcement.after
            else None,
        )
        match_starting.send(Match, match=match)
        match.save()
        Seat.objects.bulk_create(
            Seat(match=match, number=number, playing=True, player_id=occupant)
            if isinstance(occupant, int)
            else Seat(match=match, number=number, playing=True, bot=occupant, opened=True)
            for number, occupant in enumerate(occupants)
        )
        announce_seats(match.pk, players)
        news.dealt(match.pk, players, *announcement)
    return match


def make_free(player_id: int) -> None:
    """End the player's solo practice match, if any. Raises Refused for any other match."""
    match = current_match(player_id)
    if match is None:
        return
    if match.seats.filter(bot="").count() > 1:
        raise Refused("playing", STILL_PLAYING)
    abort_match(match.pk, Match.AbortReason.GAVE_WAY)


def abort_match(
    match_id: int, reason: str, *, by: int | None = None, version: int | None = None
) -> bool:
    """End a live match unrated. False if it is over, or has moved on from a given `version`."""
    with exclusive():
        # On PostgreSQL an ordinary move can still slip in between the count and the insert.
        while Match.objects.filter(pk=match_id, status=Match.Status.LIVE).exists():
            stored = Move.objects.filter(match_id=match_id).count()
            if version not in (None, stored):
                break
            if insert(NewMove(match_id, stored + 1, Move.ABORT, Move.By.SERVER, timezone.now())):
                _mark_aborted(match_id, reason, by)
                return True
    return False


def resign_player(player_id: int) -> None:
    """Resign the player's seat, if they have one, so that the match goes on for the rest."""
    with exclusive():
        while match := current_match(player_id):
            seat = match.seats.get(player_id=player_id).number
            before = progress_of(match)
            after = play(before.state, EngineMove(Action.RESIGN, seat=seat))
            if insert(NewMove.leading_to(after, match.pk, before, Move.By.SERVER)):
                store_places(match.pk, after.places)
                news.match_changed(match.pk)


def _mark_aborted(match_id: int, reason: str, by: int | None) -> None:
    Match.objects.filter(pk=match_id).update(
        status=Match.Status.ABORTED, ended_at=timezone.now(), abort_reason=reason, aborted_by=by
    )
    seats = Seat.objects.filter(match_id=match_id)
    seats.update(playing=False)
    announce_seats(match_id, seats.values_list("player_id", flat=True))
    news.changed("results")
    news.match_changed(match_id)
