"""The palette is readable in both themes."""

import re
from pathlib import Path

import pytest

TOKENS = Path(__file__).parents[2] / "club/site/static/site/tokens.css"
VALUES = dict(re.findall(r"--([\w-]+): ([^;]+);", TOKENS.read_text(encoding="utf-8")))
LIGHT, DARK = (
    {
        name: re.sub(r"var\(--day, (.+)\) var\(--night, (.+)\)", half, value)
        for name, value in VALUES.items()
    }
    for half in (r"\1", r"\2")
)
TONES = ("accent", "good", "warn", "danger", "info")
TEXT_ON_BACKGROUND = [
    *(
        (text, background)
        for text in ("text", "text-muted", *TONES)
        for background in ("bg", "surface", "surface-sunk", "accent-soft")
    ),
    *((text, f"{tone}-soft") for tone in TONES for text in (tone, "text", "accent")),
    *((text, "felt-light") for text in ("on-felt", "on-felt-muted")),
    *((suit, "paper") for suit in ("acorns", "leaves", "hearts", "bells")),
    ("on-accent", "accent"),
    ("ink", "brass"),
]


def luminance(colour):
    channels = [value / 255 for value in bytes.fromhex(colour[1:])]
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(first, second):
    darker, lighter = sorted([luminance(first), luminance(second)])
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("palette", [LIGHT, DARK], ids=["light", "dark"])
def test_text_and_control_edges_meet_wcag_aa(palette):
    for text, background in TEXT_ON_BACKGROUND:
        assert contrast(palette[text], palette[background]) >= 4.5, (text, background)
    for edge in ("line-strong", "focus"):
        for background in ("bg", "surface"):
            assert contrast(palette[edge], palette[background]) >= 3, (edge, background)
