"""Frames as JSON. Those from clients are checked for shape. See docs/protocol.md."""

from typing import Any

import msgspec
from django.utils.translation import gettext_lazy as _

from game.runtime.refused import Refused

MAX_FRAME_BYTES = 4096
MAX_BRACKETS = 32  # Bounds the nesting without parsing.

# The hook takes subclasses of str, such as Card.
encode_frame = msgspec.json.Encoder(enc_hook=str.__str__).encode


_REFUSALS = {
    "bad_frame": _("The server did not understand that."),
    "too_fast": _("That was too fast. Wait a moment."),
    "spectator": _("Only the players can do that."),
    "no_such_match": _("There is no such match."),
    "stale": _("The match has moved on since then."),
    "not_saved": _(
        "The server could not save that, so nothing has changed. Try again. "
        "If it keeps happening, tell the organiser: the laptop's disk may be full."
    ),
}


def refused(code: str) -> Refused:
    """A frame that changed nothing, for a reason outside the rules of the game."""
    return Refused(code, _REFUSALS[code])


def parse_frame(text: str | None) -> dict[str, Any]:
    """A JSON object with a text `type`, or Refused. None stands for a binary frame."""
    if text is None or len(text) > MAX_FRAME_BYTES:
        raise refused("bad_frame")
    if text.count("[") + text.count("{") > MAX_BRACKETS:
        raise refused("bad_frame")
    try:
        frame = msgspec.json.decode(text)
    except msgspec.DecodeError:
        raise refused("bad_frame") from None
    if not isinstance(frame, dict):
        raise refused("bad_frame")
    text_of(frame, "type")
    return frame


def text_of(frame: dict[str, Any], key: str) -> str:
    value = frame.get(key)
    if not isinstance(value, str):
        raise refused("bad_frame")
    return value


def number_of(frame: dict[str, Any], key: str) -> int:
    value = frame.get(key)
    if type(value) is not int or abs(value) >= 2**31:
        raise refused("bad_frame")
    return value
