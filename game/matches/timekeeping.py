"""Changes that leave the cards alone: who has arrived or is away, and whether clocks run."""

from datetime import timedelta
from typing import Any

from django.db.models import F, QuerySet
from django.utils import timezone

from game.models import Match, Seat, Timekeeper
from game.runtime import news, wall_time
from game.runtime.locking import exclusive
from game.signals import clock_corrected, play_resumed

# The timekeeper beats every two seconds. A longer silence means that it was down or asleep.
LEASE = timedelta(seconds=6)


def mark_opened(seats_by_match: dict[int, set[int]]) -> None:
    with exclusive():
        for match_id, numbers in seats_by_match.items():
            awaited = Seat.objects.filter(match_id=match_id, playing=True, opened=False)
            players = dict(awaited.values_list("number", "player"))
            if arrived := numbers & players.keys():
                awaited.filter(number__in=arrived).update(opened=True)
                _revise(match_id, restart_clock=len(arrived) == len(players))
                news.changed(*(f"player:{players[number]}" for number in arrived))


def mark_away(match_id: int, seat: int) -> None:
    with exclusive():
        present = Seat.objects.filter(match_id=match_id, playing=True, away_since=None)
        if present.filter(number=seat).update(away_since=timezone.now()):
            _revise(match_id, restart_clock=False)


def mark_back(match_id: int, seat: int, restart_clock: bool) -> None:
    with exclusive():
        away = Seat.objects.filter(match_id=match_id, away_since__isnull=False)
        if away.filter(number=seat).update(away_since=None):
            _revise(match_id, restart_clock)


def refresh_player(player_id: int, restart_clock: bool = False) -> None:
    """Make the rooms of this player's live matches read their name and their time again."""
    for match_id in _live().filter(seats__player_id=player_id).values_list("pk", flat=True):
        _revise(match_id, restart_clock)


def clocks_paused() -> bool:
    return Timekeeper.objects.filter(paused=True).exists()


def pause_clocks(paused: bool) -> None:
    """Stop or restart every clock in the club. Moves can still be played meanwhile."""
    with exclusive():
        Timekeeper.objects.update_or_create(pk=1, defaults={"paused": paused})
        _restart_clocks(_live().exclude(paused=paused), paused=paused)
        news.changed("clocks")


def beat(process: str, was_keeper: bool, jump: timedelta) -> bool:
    """Claim or renew the right to run the clocks. True if this process has it now."""
    with exclusive():
        now = timezone.now()
        keeper, _ = Timekeeper.objects.get_or_create(pk=1)
        lapsed = wall_time.elapsed(keeper.beat_at) > LEASE
        if keeper.process not in ("", process) and not lapsed:
            return False
        if lapsed or not was_keeper:
            # Time in which nobody could play is charged to nobody.
            _restart_clocks(_live())
        if jump:
            clock_corrected.send(Timekeeper, by=jump)
        if (lost := now - keeper.beat_at - jump) > LEASE:
            play_resumed.send(Timekeeper, lost=lost)
        Timekeeper.objects.update(process=process, beat_at=now)
        return True


def _live() -> QuerySet[Match]:
    return Match.objects.filter(status=Match.Status.LIVE)


def _restart_clocks(matches: QuerySet[Match], **changes: Any) -> None:
    matches.update(clock_from=timezone.now(), revision=F("revision") + 1, **changes)
    news.all_matches_changed()


def _revise(match_id: int, restart_clock: bool) -> None:
    clock_from = timezone.now() if restart_clock else F("clock_from")
    Match.objects.filter(pk=match_id).update(revision=F("revision") + 1, clock_from=clock_from)
    news.match_changed(match_id)
