"""A room's `state` frames as bytes. Most of one is the same as in the last, and is kept."""

from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from game.engine import View
from game.live import frames
from game.runtime.incoming import encode_frame


class StateFrames:
    def __init__(self) -> None:
        self._shared = b""
        self._turn: int | None = None
        self._history: list[msgspec.Raw] = []
        self._own_keys: dict[int | None, bytes] = {}

    def update(self, keys: dict[str, Any], public: View, authors: Sequence[str]) -> None:
        """Every frame now has these keys, and the history of this View."""
        done = len(self._history)
        for entry in frames.history_entries(public.history[done:], authors[done:]):
            self._history.append(msgspec.Raw(encode_frame(entry)))
            self._own_keys.pop(entry["seat"], None)  # A move changes no other hand.
        for seat in (self._turn, public.turn):  # Nobody else has legal moves.
            self._own_keys.pop(seat, None)
        self._turn = public.turn
        self._shared = encode_frame(keys | {"history": self._history})[:-1]

    def frame_for(self, seat: int | None, view: Callable[[int | None], View]) -> bytes:
        if seat not in self._own_keys:
            self._own_keys[seat] = encode_frame(frames.own_keys(view(seat)))[1:]
        return b"%b,%b" % (self._shared, self._own_keys[seat])
