"""Reading numbers from a form that has only buttons and ticks."""

from django.http import HttpRequest
from django.utils.translation import gettext

from game.runtime.refused import Refused


def not_understood() -> Refused:
    return Refused("bad_form", gettext("The form was not understood. Please try again."))


def posted_numbers(request: HttpRequest, field: str) -> list[int]:
    values = request.POST.getlist(field)
    if not all(value.isascii() and value.isdigit() and len(value) < 10 for value in values):
        raise not_understood()
    return [int(value) for value in values]


def posted_number(request: HttpRequest, field: str) -> int:
    if not (numbers := posted_numbers(request, field)):
        raise not_understood()
    return numbers[0]
