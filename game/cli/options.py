"""Checks for command-line options."""

import argparse
from collections.abc import Callable

from game.engine import Rules, parse_rules

LONGEST_THINK_MS = 60_000


def whole_number(least: int, most: int) -> Callable[[str], int]:
    """An argparse type for a number within these limits."""

    def parse(text: str) -> int:
        try:
            if least <= int(text) <= most:
                return int(text)
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(
            f"{text[:20]!r} is not a whole number from {least:,} to {most:,}"
        )

    return parse


def game_named(text: str) -> Rules:
    """An argparse type for a game's rules."""
    try:
        return parse_rules(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
