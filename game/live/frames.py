"""Frames to clients. Cards come from a View and from nowhere else. See docs/protocol.md."""

import time
from collections.abc import Sequence
from typing import Any

from game.engine import Event, View, durak, winner
from game.live import clocks
from game.matches.info import MatchInfo
from game.matches.progress import Progress
from game.models import Match, Move
from game.runtime import wall_time
from game.runtime.presence import Audience


def own_keys(view: View) -> dict[str, Any]:
    """The keys of `state` that differ between viewers."""
    return {
        "seat": view.seat,
        "hand": view.hand,
        "legal": [str(move) for move in view.legal],
        "beaters_if_declared": view.beaters_if_declared if view.legal else (),
    }


def table_keys(view: View, *, known_cards: bool = True) -> dict[str, Any]:
    """The keys of `state` that everyone at the table can see."""
    return {
        "rules": view.rules.key,
        "turn": view.turn,
        "pile": view.pile,
        "takes": view.takes,
        "counts": view.card_counts,
        "known": view.known if known_cards else None,
        "trumps": view.trumps,
        "trump_suits": view.trump_suits,
        "places": view.places,
        "winner": winner(view.places),
        "durak": durak(view.places),
    }


def history_entries(events: Sequence[Event], authors: Sequence[str]) -> list[dict[str, Any]]:
    entries = []
    for event, by in zip(events, authors, strict=True):
        entry: dict[str, Any] = {"seat": event.seat, "move": str(event.move)}
        if event.shown:
            entry["shown"] = event.shown
        if event.cleared:
            entry["cleared"] = event.cleared
        if by in (Move.By.STAND_IN, Move.By.BOT):
            entry["by"] = str(by)
        entries.append(entry)
    return entries


def outcome_keys(info: MatchInfo, progress: Progress) -> dict[str, Any]:
    if progress.aborted:
        aborted = {"reason": info.abort_reason, "by": info.aborted_by}
        return {"status": Match.Status.ABORTED, "aborted": aborted, "turn": None}
    ended = Match.Status.VOID if info.void else Match.Status.FINISHED
    return {"status": ended if progress.over else Match.Status.LIVE, "aborted": None}


def clock_keys(info: MatchInfo, progress: Progress) -> dict[str, Any]:
    """The keys of `pong`. The time left is relative, so a phone's own clock does not matter."""
    left = None
    if (turn := progress.state.turn) is not None and (deadline := clocks.deadline(info, progress)):
        whole = clocks.seconds_for(info.seats[turn], info.clock_seconds)
        left = wall_time.seconds_until(deadline, whole)
    return {
        "version": progress.version,
        "revision": info.revision,
        "clock": {
            "seconds": info.clock_seconds,
            "left_ms": None if left is None else round(left * 1000),
            "hold": clocks.hold(info, progress),
            "cancel_in_ms": clocks.ms_until_cancelled(info, progress, time.time()),
        },
    }


def people_keys(info: MatchInfo, audience: Audience) -> dict[str, Any]:
    players = [
        {
            "name": seat.name,
            "bot": seat.bot,
            "opened": seat.opened,
            "connected": bool(seat.bot) or number in audience.seats,
            "away": seat.away_since is not None,
            "clock_seconds": clocks.seconds_for(seat, info.clock_seconds),
        }
        for number, seat in enumerate(info.seats)
    ]
    return {"players": players, "watching": audience.watching}


def still_state(
    view: View, authors: Sequence[str], players: Sequence[tuple[str, str | None]]
) -> dict[str, Any]:
    """A `state` for a table with no socket and no clock. A player is a name and a bot's level."""
    here = {"opened": True, "connected": True, "away": False}
    return {
        **table_keys(view),
        **own_keys(view),
        "version": len(view.history),
        "status": Match.Status.FINISHED if view.turn is None else Match.Status.LIVE,
        "history": history_entries(view.history, authors),
        "players": [{"name": name, "bot": bot, **here} for name, bot in players],
    }
