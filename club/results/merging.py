"""Merging two accounts of one person."""

from dataclasses import dataclass

from django.db.models import Min
from django.utils.translation import gettext

from club.members import access, accounts
from club.members.models import Player
from club.members.passwords import NewPassword
from club.nights.attendance import announce
from club.nights.models import (
    Adjustment,
    AnnouncedScore,
    Attendance,
    Chair,
    Disagreement,
    Night,
    NightMatch,
    Total,
)
from club.results import identity
from club.results.change import Change, LogEntry, Reach, Written
from club.results.logged import Logged
from club.results.models import VoidForGood
from club.site.models import LoggedAction
from club.standings.models import EarlierPlace, MatchPoints, Placing, Season, Standing
from game.models import Match, Seat
from lobby.housekeeping import follow_merge


@dataclass
class Merge(Change):
    """Give all of `removed`'s history to `kept`, and erase what is left."""

    kept: Player
    removed: Player

    def check(self, by: Player) -> Reach:
        for player in (by, self.kept, self.removed):
            player.refresh_from_db()
        access.require_may_merge(by, self.kept, self.removed)
        # In any other night one name takes the other's place, and no figure changes.
        both = _nights_of(self.kept) & _nights_of(self.removed)
        nights = Night.objects.filter(pk__in=both) | Night.objects.filter(is_open=True)
        people = [self.removed, *[self.kept] * self.kept.is_guest]  # A guest may become a member.
        theirs = Seat.objects.filter(player__in=people).values("match")
        seasons = {
            *MatchPoints.objects.filter(match__in=theirs).values_list("season", flat=True),
            *Placing.objects.filter(player__in=people).values_list("night__season", flat=True),
        }
        return Reach(
            nights=list(nights),
            seasons=list(Season.objects.filter(pk__in=seasons)),
            names={self.removed.pk: self.removed.username},
        )

    def write(self, by: Player) -> Written:
        kept, removed, old_name = self.kept, self.removed, self.removed.username
        since = _move_matches(kept, removed)
        _move_nights(kept, removed)
        EarlierPlace.of(removed).update(player=kept, name="")
        LoggedAction.objects.filter(player=removed).update(player=kept)
        LoggedAction.objects.filter(actor=removed).update(actor=kept)
        _merge_details(kept, removed)
        follow_merge(kept.pk, removed.pk)
        if kept.unclaimed:
            _take_over_use(kept, removed)
        identity.erase(removed, merged_into=kept)
        entry = LogEntry(Logged.PLAYERS_MERGED, {"old_name": old_name}, kept)
        return Written([entry], gettext("The accounts are merged."), reordered_since=since)


def takes_password(kept: Player, removed: Player) -> bool:
    """Whether `kept` gets the other's password.

    Someone who joined beside their name on the club's list must still be able to sign in.
    """
    return kept.unclaimed and removed.has_usable_password()


def _take_over_use(kept: Player, removed: Player) -> None:
    """A listed name whose owner has joined beside it is in use, so its slip ends."""
    if takes_password(kept, removed):
        accounts.store_password(kept, NewPassword(removed.password, removed.weak_password))
    kept.last_login, kept.let_in_at = removed.last_login, removed.let_in_at
    kept.save(update_fields=["last_login", "let_in_at"])


def _merge_details(kept: Player, removed: Player) -> None:
    """One person who is a member under either name is a member."""
    if kept.is_guest:
        kept.membership = removed.membership
    kept.note = " ".join(filter(None, [kept.note, removed.note]))[:500]
    kept.more_time |= removed.more_time
    kept.large_text |= removed.large_text
    kept.save(update_fields=["membership", "note", "more_time", "large_text"])


def _nights_of(player: Player) -> set[int]:
    seated = Chair.objects.filter(player=player).values_list("table__round__night", flat=True)
    came = Attendance.objects.filter(player=player).values_list("night", flat=True)
    return {*seated, *came, *Placing.objects.filter(player=player).values_list("night", flat=True)}


def _move_matches(kept: Player, removed: Player) -> int | None:
    """Move the seats across, and give the sequence number of the first match that changed hands."""
    seats, own = Seat.objects.filter(player=removed), Seat.objects.filter(player=kept)
    # In a void or aborted match that had both, the second seat stays and becomes anonymous.
    for seat in seats.filter(match__in=own.values("match"), match__status=Match.Status.VOID):
        VoidForGood.objects.get_or_create(
            match_id=seat.match_id, defaults={"reason": VoidForGood.Reason.MERGED}
        )
    moving = seats.exclude(match__in=own.values("match"))
    since: int | None = moving.aggregate(first=Min("match__sequence"))["first"]
    MatchPoints.objects.filter(match__in=moving.values("match"), player=removed).update(player=kept)
    moving.update(player=kept)
    Match.objects.filter(aborted_by=removed).update(aborted_by=kept)
    Standing.objects.filter(player=removed).delete()
    return since


def _move_nights(kept: Player, removed: Player) -> None:
    for spare in Attendance.objects.filter(player=removed):
        own = Attendance.objects.filter(night=spare.night_id, player=kept).first()
        if own and (own.is_present or not spare.is_present):
            spare.delete()
        elif own:
            own.delete()
    Attendance.objects.filter(player=removed).update(player=kept)
    for model, place in (
        *((Chair, "table"), (AnnouncedScore, "table")),
        *((Placing, "night"), (Total, "night")),
    ):
        rows = model._default_manager
        shared = {f"{place}__in": rows.filter(player=kept).values(place)}
        rows.filter(player=removed, **shared).delete()
        rows.filter(player=removed).update(player=kept)
    Adjustment.objects.filter(player=removed).update(player=kept)
    _keep_one_open_chair(kept)
    NightMatch.objects.filter(entered_by=removed).update(entered_by=kept)
    Disagreement.objects.filter(by=removed).update(by=kept)
    announce()


def _keep_one_open_chair(player: Player) -> None:
    """If both accounts were seated in this round, keep the chair where they were last dealt in.

    A table with real cards keeps its chair, because its slip may have the name.
    """
    chairs = Chair.objects.filter(player=player, table__done=False)
    deals = NightMatch.objects.filter(table__in=chairs.values("table"))
    last = deals.filter(match__seats__player=player, match__seats__opened=True).last()
    if last:
        home = chairs.filter(table=last.table_id).first()
    else:
        home = chairs.order_by("-table__real_cards", "pk").first()
    if home:
        chairs.filter(table__real_cards=False).exclude(pk=home.pk).delete()
