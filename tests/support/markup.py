"""Reading HTML whatever the formatter has made of its templates."""

import re


def one_line(html):
    """Without line breaks, and without the space next to a tag's brackets."""
    return re.sub(r" ?([<>]) ?", r"\1", " ".join(html.split()))
