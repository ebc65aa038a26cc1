import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from django.utils.translation import get_language

Facts = TypeVar("Facts")


class SharedHtml(Generic[Facts]):
    """HTML that is rendered once for each change and language, however many ask for it.

    Every request reads the facts afresh instead of waiting to be told of a change, so the
    copy is never stale, even in a process that the news has not reached yet.
    """

    def __init__(self) -> None:
        self._copies: dict[str | None, tuple[Facts, str]] = {}
        self._rendering = threading.Lock()

    def get(self, read_facts: Callable[[], Facts], render: Callable[[Facts], str]) -> str:
        language = get_language()
        facts = read_facts()
        copy = self._copies.get(language)
        if copy and copy[0] == facts:
            return copy[1]
        with self._rendering:
            # Whoever held the lock may have rendered these facts, or later ones.
            copy = self._copies.get(language)
            if not copy or (copy[0] != facts and copy[0] != (facts := read_facts())):
                copy = self._copies[language] = facts, render(facts)
            return copy[1]
