"""The header of exported players, and the apostrophes that keep a name from being a formula."""

import re

PLAYER_COLUMNS = ("name", "id", "joined", "status", "role", "rating", "matches")

# Excel splits at commas or at semicolons by its language, whichever we separate with.
# Apostrophes before the sign count too, so that guarding can always be undone.
_FORMULA = r"""(?=['"\s]*[=+\-@＝＋－＠])"""
_BARE = re.compile(rf"(^|[;,]){_FORMULA}")
_GUARDED = re.compile(rf"(^|[;,])'{_FORMULA}")


def guarded(text: str) -> str:
    """The text with an apostrophe wherever a spreadsheet could see the start of a formula."""
    return _BARE.sub(r"\1'", text)


def unguarded(text: str) -> str:
    return _GUARDED.sub(r"\1", text)
