import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from django.utils.translation import get_language

Key = TypeVar("Key")
Value = TypeVar("Value")


class Shared(Generic[Key, Value]):
    """Something that is worked out once for each change and language, however many ask for it.

    The key holds all that it depends on. Every request reads that afresh instead of waiting to be
    told of a change, so the copy is never stale, even in a process that the news has not reached.
    """

    def __init__(self) -> None:
        self._copies: dict[str | None, tuple[Key, Value]] = {}
        self._making = threading.Lock()

    def get(self, read_key: Callable[[], Key], make: Callable[[Key], Value]) -> Value:
        language, key = get_language(), read_key()
        copy = self._copies.get(language)
        if copy and copy[0] == key:
            return copy[1]
        with self._making:
            # Whoever held the lock may have made it for this key, or for a later one.
            copy = self._copies.get(language)
            if not copy or (copy[0] != key and copy[0] != (key := read_key())):
                copy = self._copies[language] = key, make(key)
            return copy[1]
