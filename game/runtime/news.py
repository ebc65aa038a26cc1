"""Tell open pages and live rooms, in every process, that the database has changed.

Inside a transaction the news waits for the commit.
"""

from functools import cache, partial
from typing import Any

from django.apps import apps
from django.db import transaction

from game.runtime.bus import bus


def changed(*topics: str) -> None:
    """Make the pages that follow any of these topics refresh their live regions."""
    if unknown := {topic.partition(":")[0] for topic in topics} - declared_topics().keys():
        raise LookupError(f"No app declares the topics {sorted(unknown)}.")
    _after_commit("topics", list(topics))


@cache
def declared_topics() -> dict[str, str]:
    """The app of each topic in an AppConfig's `topics`. One row's topic is "name:ID"."""
    return {name: app.name for app in apps.get_app_configs() for name in getattr(app, "topics", ())}


def match_changed(match_id: int) -> None:
    """Make the match's rooms catch up from the database."""
    _after_commit("match", match_id)


def dealt(match_id: int, player_ids: list[int], *call: Any) -> None:
    """Tell these players' sockets of their new match."""
    _after_commit("dealt", match_id, player_ids, *call)


def all_matches_changed() -> None:
    _after_commit("all_matches")


def sign_in_changed(player_id: int) -> None:
    """Close those of the player's sockets whose sign-in no longer holds."""
    _after_commit("sign_in", player_id)


def housekeeping_due() -> None:
    """Send `signals.housekeeping` now instead of in a few seconds."""
    _after_commit("housekeeping")


def _after_commit(kind: str, *arguments: Any) -> None:
    transaction.on_commit(partial(bus.publish, kind, *arguments))
