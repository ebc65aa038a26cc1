"""Frames as JSON. Those from clients are checked for shape. See docs/protocol.md."""

from typing import Any

import msgspec

MAX_FRAME_BYTES = 4096
MAX_BRACKETS = 32  # Bounds the nesting without parsing.
PHRASES = ("hello", "good_luck", "well_played", "oops", "thanks", "good_game")

# The hook takes subclasses of str, such as Card.
encode_frame = msgspec.json.Encoder(enc_hook=str.__str__).encode


class Refusal(Exception):
    """A frame that changed nothing, for a reason outside the rules of the game."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code


def parse_frame(text: str | None) -> dict[str, Any]:
    """A JSON object with a text `type`, or Refusal. None stands for a binary frame."""
    if text is None or len(text) > MAX_FRAME_BYTES:
        raise Refusal("bad_frame")
    if text.count("[") + text.count("{") > MAX_BRACKETS:
        raise Refusal("bad_frame")
    try:
        frame = msgspec.json.decode(text)
    except msgspec.DecodeError:
        raise Refusal("bad_frame") from None
    if not isinstance(frame, dict):
        raise Refusal("bad_frame")
    text_of(frame, "type")
    return frame


def text_of(frame: dict[str, Any], key: str) -> str:
    value = frame.get(key)
    if not isinstance(value, str):
        raise Refusal("bad_frame")
    return value


def number_of(frame: dict[str, Any], key: str) -> int:
    value = frame.get(key)
    if type(value) is not int or abs(value) >= 2**31:
        raise Refusal("bad_frame")
    return value
