import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

# Only a failing test waits this long.
PATIENCE = 60.0


def wait_until(condition: Callable[[], T | None], patience: float = PATIENCE) -> T:
    """Poll until `condition` gives something true, and return that."""
    give_up_at = time.monotonic() + patience
    while not (result := condition()):
        if time.monotonic() > give_up_at:
            raise TimeoutError(f"Still false after {patience} s: {condition}")
        time.sleep(0.05)
    return result
