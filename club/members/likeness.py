"""Which members a name may belong to, though it is not written as theirs is."""

import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from club.members.models import Player
from club.members.names import plain_key, typed_key
from club.site.models import LoggedAction
from game.runtime.encoding import CODE_PAGES

_UMLAUTS_WRITTEN_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


class Likeness(IntEnum):
    """How a name fits a member. The closest comes first."""

    SAME = auto()  # It is their name, as for `Player.objects.named`.
    EARLIER = auto()  # It was their name before a rename or a merge.
    NEAR = auto()  # It is nearly their name, or nearly an earlier one: see `likeness_keys`.


class Namesake(NamedTuple):
    player: Player
    likeness: Likeness


def namesakes(names: Iterable[str]) -> dict[str, list[Namesake]]:
    """For each name, the members that it may belong to, the closest first.

    Suspended members are among them, and erased ones never. It reads every member's name, in at
    most three queries (on SQLite, one more for every 999 members found), so call it once a batch.
    """
    by_key: dict[str | bytes, list[tuple[int, str, Likeness]]] = defaultdict(list)
    for held in _names_held():
        for key in likeness_keys(held[1]):
            by_key[key].append(held)
    found: dict[str, dict[int, Likeness]] = {name: {} for name in names}
    for name, fits in found.items():
        for key in likeness_keys(name):
            for player_id, theirs, if_equal in by_key.get(key, ()):
                likeness = if_equal if typed_key(theirs) == typed_key(name) else Likeness.NEAR
                fits[player_id] = min(likeness, fits.get(player_id, likeness))
    players = Player.objects.in_bulk({player_id for fits in found.values() for player_id in fits})
    return {
        name: sorted(
            (Namesake(players[player_id], likeness) for player_id, likeness in fits.items()),
            key=lambda each: (each.likeness, each.player.plain_key, each.player.name_key),
        )
        for name, fits in found.items()
    }


@lru_cache(maxsize=10_000)  # Every call of `namesakes` needs those of the whole club.
def likeness_keys(name: str) -> frozenset[str | bytes]:
    """Keys of which two names share one if they are nearly the same.

    Such names differ in case, accents (Müller, Muller, Mueller), punctuation or the order of their
    words, or one is the other read in the wrong code page (Jan Čech, Jan Èech).
    """
    typed = typed_key(name)
    keys: set[str | bytes] = {typed}
    for spelling in {typed, typed.translate(_UMLAUTS_WRITTEN_OUT)}:
        if words := re.findall(r"[^\W_]+", plain_key(spelling)):
            keys |= {"".join(words), " ".join(sorted(words))}
    for code_page in () if name.isascii() else CODE_PAGES:
        with suppress(UnicodeEncodeError):
            keys.add(name.encode(code_page))
    return frozenset(keys)


def _names_held() -> list[tuple[int, str, Likeness]]:
    """Members' present names, and the earlier ones that the action log has."""
    present = Player.objects.filter(erased=False).values_list("pk", "username")
    # A merge moves the entries of the removed account to the kept one.
    entries = LoggedAction.objects.filter(player__erased=False, values__has_key="old_name")
    return [
        *((player_id, name, Likeness.SAME) for player_id, name in present),
        *(
            (player_id, values["old_name"], Likeness.EARLIER)
            for player_id, values in entries.values_list("player", "values")
        ),
    ]
