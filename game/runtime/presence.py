"""Who is connected, across all processes. Kept in memory only; safe to read from any thread."""

import time
from typing import Any, NamedTuple

from game.runtime.bus import bus
from game.runtime.waits import steady

# Going from one page to the next closes a socket for a moment.
STILL_ONLINE_FOR = 5.0
FORGET_PROCESS_AFTER = 8.0


class Audience(NamedTuple):
    """The sockets of one match."""

    seats: frozenset[int] = frozenset()
    watching: int = 0


class Report(NamedTuple):
    """The sockets of one process."""

    players: frozenset[int]
    matches: dict[int, Audience]

    def to_message(self) -> list[Any]:
        matches = [[key, list(seats), watching] for key, (seats, watching) in self.matches.items()]
        return [list(self.players), matches]

    @classmethod
    def from_message(cls, players: list[int], matches: list[Any]) -> "Report":
        audiences = {key: Audience(frozenset(seats), watching) for key, seats, watching in matches}
        return cls(frozenset(players), audiences)


class Presence:
    def __init__(self) -> None:
        self.online: frozenset[int] = frozenset()
        self._matches: dict[int, Audience] = {}
        self._others: dict[str, tuple[float, Report]] = {}
        self._last_seen: dict[int, float] = {}
        self._awake_since = self._merged_at = steady()

    @property
    def has_other_processes(self) -> bool:
        return bool(self._others)

    def knows(self, process: str) -> bool:
        return process in self._others

    def audience(self, match_id: int) -> Audience:
        return self._matches.get(match_id) or Audience()

    def offline_for(self, player_id: int) -> float:
        """Seconds since the player had a page open, or since the server's start or waking."""
        if (now := steady()) - self._merged_at > STILL_ONLINE_FOR:
            return 0.0
        return now - max(self._last_seen.get(player_id, 0.0), self._awake_since)

    def hear(self, process: str, players: list[int], matches: list[Any]) -> None:
        self._others[process] = time.monotonic(), Report.from_message(players, matches)

    def merge(self, own: Report) -> list[str]:
        """Combine this process's sockets with the others'. Gives the topics that have changed."""
        now = steady()
        if now - self._merged_at > STILL_ONLINE_FOR:
            self._awake_since = now
        self._merged_at = now
        self._forget_silent_processes()
        matches = dict(own.matches)
        self._last_seen.update(dict.fromkeys(own.players, now))
        for _, report in self._others.values():
            self._last_seen.update(dict.fromkeys(report.players, now))
            for key, (seats, watching) in report.matches.items():
                here = matches.get(key) or Audience()
                matches[key] = Audience(here.seats | seats, here.watching + watching)
        online = frozenset(
            player for player, seen in self._last_seen.items() if now - seen < STILL_ONLINE_FOR
        )
        changed = [f"presence:{player}" for player in online ^ self.online]
        if changed or _watchers(matches) != _watchers(self._matches):
            changed.insert(0, "presence")
        self.online, self._matches = online, matches
        return changed

    def _forget_silent_processes(self) -> None:
        now = time.monotonic()
        for process, (heard_at, report) in list(self._others.items()):
            if not bus.layer_works:
                # Without Redis, silence says nothing about the other process's players.
                self._others[process] = now, report
            elif now - heard_at > FORGET_PROCESS_AFTER:
                del self._others[process]


def _watchers(matches: dict[int, Audience]) -> dict[int, int]:
    return {key: audience.watching for key, audience in matches.items() if audience.watching}


presence = Presence()
