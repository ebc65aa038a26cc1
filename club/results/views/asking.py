"""Taking a change from a form to the door, and asking first when the door wants that."""

from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme

from club.members.access import PageView, player_of
from club.results import door
from club.results.change import Change
from club.results.honours import NeedsAgreement
from club.site.navigation import next_path

# The question's own form has these afresh.
_NOT_SENT_AGAIN = ("csrfmiddlewaretoken", "form_mark")


def submit(request: HttpRequest, change: Change) -> None:
    """Make the change, and say on the next page how it went. The view needs `asks_first`."""
    written = door.submit(change, player_of(request), request.POST.getlist("agreed"))
    if written.said:
        level = messages.WARNING if written.is_warning else messages.SUCCESS
        messages.add_message(request, level, written.said)


def asks_first(view: PageView) -> PageView:
    """Show who would move, with a button that sends the same form again."""

    @wraps(view)
    def asking(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        try:
            return view(request, *args, **kwargs)
        except NeedsAgreement as question:
            fields = [
                (name, value)
                for name, values in request.POST.lists()
                for value in values
                if name not in _NOT_SENT_AGAIN
            ]
            context = {"question": question, "fields": fields, "back": _back(request)}
            return render(request, "results/question.html", context)

    return asking


def _back(request: HttpRequest) -> str:
    came_from = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(came_from, request.get_host())
    return next_path(request) or (came_from if is_ours else "/")
