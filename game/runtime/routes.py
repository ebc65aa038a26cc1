"""What a view can say about how its requests are to be served."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from django.urls import Resolver404, resolve

View = TypeVar("View", bound=Callable[..., Any])


class Upload(NamedTuple):
    most_bytes: int
    # It gets the user and the route's arguments, before the body is read. The view checks again.
    is_allowed: Callable[..., bool]


class Route(NamedTuple):
    arguments: dict[str, Any] = {}
    hashes_passwords: bool = False
    same_for_everyone: bool = False
    upload: Upload | None = None


def hashes_passwords(view: View) -> View:
    """Run its forms in a lane of their own, because hashing is slow."""
    return _declare(view, hashes_passwords=True)


def same_for_everyone(view: View) -> View:
    """Let one run of the view answer a crowd. It then gets no cookies and no query."""
    return _declare(view, same_for_everyone=True)


def takes_uploads(most_bytes: int, is_allowed: Callable[..., bool]) -> Callable[[View], View]:
    """Accept a body that is larger than an everyday form's."""
    return lambda view: _declare(view, upload=Upload(most_bytes, is_allowed))


@lru_cache(1024)
def route_of(path: str) -> Route:
    try:
        match = resolve(path)
    except Resolver404:
        return Route()
    return Route(match.kwargs, **getattr(match.func, "route", {}))


def _declare(view: View, **facts: Any) -> View:
    vars(view)["route"] = getattr(view, "route", {}) | facts
    return view
