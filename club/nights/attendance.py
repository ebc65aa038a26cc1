"""Checking in and out."""

from collections.abc import Collection

from django.db.models import QuerySet
from django.utils import timezone

from club.members.models import Player
from club.nights.models import IS_PLAYED, Attendance, Chair, Night, NightMatch
from game.matches.lifecycle import abort_match
from game.matches.timekeeping import mark_away
from game.models import Match, Seat
from game.runtime import news
from game.runtime.locking import exclusive
from game.runtime.presence import presence


def present_at(night: Night) -> QuerySet[Attendance]:
    return night.attendances.filter(status=Attendance.Status.PRESENT)


def present_ids(night: Night, among: list[int] | None = None) -> set[int]:
    present = present_at(night) if among is None else present_at(night).filter(player__in=among)
    return set(present.values_list("player", flat=True))


def disqualified_ids(night: Night) -> set[int]:
    return set(night.adjustments.filter(points=None).values_list("player", flat=True))


def without_phones(player_ids: Collection[int]) -> set[int]:
    players = Player.objects.without_phones().filter(pk__in=player_ids)
    return set(players.values_list("pk", flat=True))


def announce(player_id: int | None = None) -> None:
    """Refresh the pages that show the night, and see whether something has become due."""
    news.changed("night", *[f"player:{player_id}"] * bool(player_id))
    news.housekeeping_due()


def check_in(night: Night, player_id: int) -> bool:
    """Check the player in.

    False if they are here already, suspended or disqualified, or the night is over.
    """
    with exclusive():
        if (
            Night.current() != night
            or not Player.objects.filter(pk=player_id, is_active=True).exists()
            or present_at(night).filter(player=player_id).exists()
            or player_id in disqualified_ids(night)
        ):
            return False
        night.attendances.update_or_create(
            player_id=player_id,
            defaults={"status": Attendance.Status.PRESENT, "since": timezone.now()},
        )
        Chair.objects.filter(table__done=False, player=player_id).update(leaves_after=None)
        announce(player_id)
        return True


def check_out(night: Night, player_id: int, by: int | None = None) -> bool:
    """The player leaves at once, and nobody on phones has to wait. False if they had left.

    A table with real cards keeps their chair until a steward says how many deals they played.
    """
    with exclusive():
        present = present_at(night).filter(player=player_id)
        if not present.update(status=Attendance.Status.LEFT, since=timezone.now()):
            return False
        _leave_deal(player_id, by)
        announce(player_id)
        return True


def _leave_deal(player_id: int, by: int | None) -> None:
    seat = Seat.objects.filter(player=player_id, playing=True).first()
    deal = seat and NightMatch.objects.filter(match=seat.match_id).first()
    if not seat or not deal:
        return
    if seat.opened and _would_be_ousted(seat, by):
        return
    if seat.opened and not _final_can_begin_again(deal):
        mark_away(seat.match_id, seat.number)
        return
    abort_match(seat.match_id, Match.AbortReason.UNOPENED)
    # Settled here, or the others who are still on their way would count as no-shows.
    NightMatch.objects.filter(pk=deal.pk).update(settled=True)


def _final_can_begin_again(deal: NightMatch) -> bool:
    """Whether no card of the final has been played, so that the next in line can have a chair."""
    if not deal.table.round.is_final or deal.match.moves.exists():
        return False
    return not deal.table.deals.filter(IS_PLAYED).exists()


def _would_be_ousted(seat: Seat, by: int | None) -> bool:
    """Whether a steward would hand the cards of an opponent who is at the table to a stand-in."""
    if by in (None, seat.player_id) or seat.number not in presence.audience(seat.match_id).seats:
        return False
    return Seat.objects.filter(match=seat.match_id, player=by).exists()


def withdraw(player_id: int) -> None:
    """Check a suspended or erased player out of the open night, if there is one."""
    if night := Night.current():
        present = present_at(night).filter(player=player_id)
        present.update(status=Attendance.Status.LEFT, since=timezone.now())
        announce()
