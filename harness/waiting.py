import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

# Only a failing test waits this long.
PATIENCE = 60.0


def wait_until(condition: Callable[[], T | None], patience: float = PATIENCE) -> T:
    """Poll until `condition` gives something true, and return that."""
    began = time.monotonic()
    while not (result := condition()):
        if (waited := time.monotonic() - began) > patience:
            raise TimeoutError(f"Still false after {patience} s: {condition}")
        time.sleep(min(0.03 + waited / 10, 0.25))  # Asking takes the processor from the server.
    return result
