"""The site-wide socket. It only names topics that changed; pages fetch the rest themselves."""

from typing import Any

from django.conf import settings

from game.runtime.incoming import refused
from game.runtime.sockets import ClubSocket
from game.runtime.topics import topics

MAX_TOPICS = 32


class SiteConsumer(ClubSocket):
    following: frozenset[str] = frozenset()

    async def opened(self) -> None:
        self.reply({"type": "pong", "release": settings.RELEASE})

    def closed(self) -> None:
        self._follow([], 0)

    async def handle(self, frame: dict[str, Any]) -> None:
        names, since = frame.get("topics"), frame.get("since")
        if frame["type"] == "ping":
            self.reply({"type": "pong"})
        elif frame["type"] == "follow" and _are_topics(names) and isinstance(since, int | float):
            self._follow(frame["topics"], since)
        else:
            raise refused("bad_frame")

    def _follow(self, names: list[str], since: float) -> None:
        wanted = frozenset(names)
        topics.unfollow(self, self.following - wanted)
        topics.follow(self, wanted - self.following, since)
        self.following = wanted


def _are_topics(names: object) -> bool:
    return (
        isinstance(names, list)
        and len(names) <= MAX_TOPICS
        and all(isinstance(name, str) for name in names)
    )
