"""Which pages follow which topics, and telling them at a pace that the server can bear."""

import time
from collections import defaultdict
from collections.abc import Iterable
from typing import Protocol

from game.runtime.incoming import encode_frame

REMEMBER_FOR = 60.0
SHORTEST_GAP = 0.25
LONGEST_GAP = 10.0
# Every follower that is told fetches a page, so a topic with many is told less often.
GAP_PER_FOLLOWER = 0.04
# And only so many in one flush: all their requests at once would hold up the moves.
TOLD_AT_ONCE = 10
_OWN_GAPS = {"moves": 1.0, "presence": 1.0}


class Follower(Protocol):
    def push(self, frame: bytes) -> None:
        """Send without waiting."""


class Topics:
    def __init__(self) -> None:
        self._followers: defaultdict[str, set[Follower]] = defaultdict(set)
        self._changed_at: dict[str, float] = {}
        self._quiet_until: dict[str, float] = {}
        self._pending: set[str] = set()
        self._untold: dict[str, set[Follower]] = {}
        self._known_since = time.time()

    def follow(self, follower: Follower, names: Iterable[str], since: float) -> None:
        """Follow from now on, and hear at once of what changed after the time `since`."""
        missed = []
        for name in names:
            self._followers[name].add(follower)
            if self._changed_at.get(name, self._known_since) >= since:
                missed.append(name)
        if missed:
            follower.push(_frame(missed))

    def unfollow(self, follower: Follower, names: Iterable[str]) -> None:
        for name in names:
            self._followers[name].discard(follower)
            if not self._followers[name]:
                del self._followers[name]

    def touch(self, *names: str) -> None:
        now = time.time()
        for name in names:
            self._changed_at[name] = now
            if name in self._followers:
                self._pending.add(name)

    def touch_all(self) -> None:
        self.touch(*self._followers)

    def flush(self) -> None:
        self._begin_due_rounds()
        news: defaultdict[Follower, list[str]] = defaultdict(list)
        for name, untold in list(self._untold.items()):
            untold.intersection_update(self._followers.get(name, ()))
            for _ in range(min(TOLD_AT_ONCE, len(untold))):
                news[untold.pop()].append(name)
            if not untold:
                del self._untold[name]
        for follower, names in news.items():
            follower.push(_frame(names))

    def forget_old(self) -> None:
        since = self._known_since = max(self._known_since, time.time() - REMEMBER_FOR)
        self._changed_at = {name: at for name, at in self._changed_at.items() if at > since}
        now = time.monotonic()
        self._quiet_until = {name: at for name, at in self._quiet_until.items() if at > now}

    def _begin_due_rounds(self) -> None:
        now = time.monotonic()
        for name in self._pending - self._untold.keys():
            if self._quiet_until.get(name, 0) <= now:
                self._pending.remove(name)
                followers = self._untold[name] = set(self._followers.get(name, ()))
                gap = max(_OWN_GAPS.get(name, SHORTEST_GAP), len(followers) * GAP_PER_FOLLOWER)
                self._quiet_until[name] = now + min(gap, LONGEST_GAP)


def _frame(names: list[str]) -> bytes:
    return encode_frame({"type": "changed", "topics": names})


topics = Topics()
