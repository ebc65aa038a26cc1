"""How a page tells someone that their action was refused."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.forms import BaseForm, ValidationError
from django.http import HttpRequest

from game.runtime.refused import Refused


@contextmanager
def showing_refusal(where: HttpRequest | BaseForm, field: str | None = None) -> Iterator[None]:
    """Show a refusal from the block on this form, or else on the request's next page."""
    try:
        yield
    except Refused as refusal:
        if isinstance(where, BaseForm):
            where.add_error(field, ValidationError(str(refusal), refusal.code))
        else:
            messages.error(where, str(refusal))
