"""Telling the organiser how an action went."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest


@contextmanager
def reporting(request: HttpRequest, success: str = "") -> Iterator[None]:
    """Show `success` on the next page, or else the refusal that the block raised."""
    try:
        yield
    except ValidationError as refusal:
        messages.error(request, " ".join(refusal.messages))
    else:
        if success:
            messages.success(request, success)
