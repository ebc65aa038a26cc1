"""What a room knows about its match besides the cards."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from django.db.models import OuterRef, Subquery

from game.matches.progress import Progress, moves_after, opening_of
from game.models import Match, Move, Seat
from game.runtime import wall_time


@dataclass(frozen=True, slots=True)
class SeatInfo:
    player_id: int | None
    name: str
    bot: str | None
    opened: bool
    away_since: float | None
    more_time: bool = False


@dataclass(frozen=True, slots=True)
class MatchInfo:
    revision: int
    seats: tuple[SeatInfo, ...]
    clock_seconds: int
    clock_from: float
    paused: bool
    known_cards: bool = False
    void: bool = False
    abort_reason: str = ""
    aborted_by: str | None = None


def read_match(match_id: int, known: Progress | None) -> tuple[MatchInfo, Progress]:
    """The match as stored, reading only the moves after `known`. Raises Match.DoesNotExist."""
    # Moves first: if they include an abort, the row that is read next has its reason.
    moves = moves_after(match_id, known.version if known else 0)
    match = Match.objects.get(pk=match_id, deal__isnull=False)
    seats = Seat.objects.filter(match_id=match_id).values_list(
        "player_id", "player__username", "bot", "opened", "away_since", "player__more_time"
    )
    info = MatchInfo(
        revision=match.revision,
        seats=tuple(
            SeatInfo(
                player_id,
                name or bot,
                bot or None,
                opened,
                wall_time.not_ahead(away.timestamp()) if away else None,
                bool(more_time),
            )
            for player_id, name, bot, opened, away, more_time in seats
        ),
        clock_seconds=match.clock_seconds,
        clock_from=match.clock_from.timestamp(),
        paused=match.paused,
        known_cards=match.known_cards,
        void=match.status == Match.Status.VOID,
        abort_reason=match.abort_reason,
        aborted_by=match.aborted_by.get_username() if match.aborted_by else None,
    )
    progress = (known or opening_of(match)).after(moves)
    return info, replace(
        progress,
        moved_at=wall_time.not_ahead(progress.moved_at),
        person_moved_at=wall_time.not_ahead(progress.person_moved_at),
    )


def live_numbers() -> dict[int, tuple[int, int]]:
    """The version and revision of every live match."""
    last = Move.objects.filter(match=OuterRef("pk")).order_by("-number").values("number")[:1]
    matches = Match.objects.filter(status=Match.Status.LIVE).annotate(version=Subquery(last))
    return {
        match_id: (version or 0, revision)
        for match_id, version, revision in matches.values_list("pk", "version", "revision")
    }


def first_at_table(match_ids: Collection[int]) -> dict[int, int]:
    """For each of these matches, the first that its table dealt."""
    rows = Match.objects.filter(pk__in=match_ids).values_list("pk", "first_at_table")
    return {match_id: first or match_id for match_id, first in rows}


def live_after(match_ids: Collection[int]) -> dict[int, int]:
    """For each of these finished matches whose table is playing again, the match that it plays."""
    live = dict(Match.objects.filter(status=Match.Status.LIVE).values_list("first_at_table", "pk"))
    return {pk: live[first] for pk, first in first_at_table(match_ids).items() if first in live}


def seats_in_play(player_ids: Collection[int]) -> list[tuple[int, int, bool]]:
    """For each of these players who is in a match: their id, its id, and whether they opened it."""
    seats = Seat.objects.filter(playing=True, player__isnull=False)
    if len(player_ids) == 1:  # For more, reading all is quicker than naming each.
        seats = seats.filter(player__in=player_ids)
    rows = seats.values_list("player", "match", "opened")
    return [row for row in rows if row[0] in player_ids]
