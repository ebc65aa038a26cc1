"""Telling the organiser how an action went."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest

from game.runtime.refused import Refused


@contextmanager
def reporting(request: HttpRequest, success: str = "") -> Iterator[None]:
    """Show `success` on the next page, or else the refusal that the block raised."""
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        if success:
            messages.success(request, success)
