"""Finding text that does not fit, as happens when a reader enlarges it."""

from pathlib import Path

from playwright.sync_api import Page

# For `launch`. The same setting sent to one page would be lost at its first full-page screenshot.
DOUBLE_TEXT = "--blink-settings=defaultFontSize=32,defaultFixedFontSize=26"

_FIND_MISFITS = Path(__file__).with_suffix(".js").read_text("utf-8")


def misfits(page: Page) -> list[str]:
    """The text that is cut off, overlaps other text, leaves its box, or is squeezed to a strip."""
    assert page.viewport_size
    return list(page.evaluate(_FIND_MISFITS, page.viewport_size["width"]))
