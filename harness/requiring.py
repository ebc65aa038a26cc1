import os
from typing import TypeVar

import pytest

T = TypeVar("T")


def require(found: T, what: str) -> T:
    """Skip a test whose service is missing; in CI, fail it."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")
    return found
