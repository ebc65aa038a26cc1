"""Tables that read well in a terminal and can be pasted into the docs."""

from collections.abc import Iterable, Sequence


def table(title: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A table in Markdown, or nothing if there are no rows."""
    body = list(rows)
    lines = [f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(headings), *body)]
    return "\n".join([f"### {title}", "", *lines]) if body else ""
