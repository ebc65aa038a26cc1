from typing import NamedTuple


class Announcement(NamedTuple):
    """What a table adds when its next match is announced."""

    after: int | None = None  # The last match here, whose spectators are taken along.
    # The page's heading in each language. With it, a hall of phones need not all ask for theirs.
    headings: dict[str, list[str]] | None = None
