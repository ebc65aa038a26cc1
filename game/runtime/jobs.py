"""Long work in a process of its own, where it does not take turns with every move."""

import os
import pkgutil
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress

import django
import psutil

from game.runtime.children import start_module, when_parent_ends
from game.runtime.loading import loading


class JobFailed(Exception):
    pass


def apart(function: Callable[..., object], *arguments: str, idle: bool = False) -> bytes:
    """Call a module's function, and give the bytes that it returned, if any. Raises JobFailed."""
    name = f"{function.__module__}:{function.__name__}"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    try:
        process = start_module(__name__, name, *arguments, idle=idle, **pipes)
    except OSError as error:
        raise JobFailed(f"{name}: {error}") from None
    with process:
        if idle and sys.platform != "win32":
            with suppress(psutil.Error):
                psutil.Process(process.pid).nice(15)
        output = process.stdout.read() if process.stdout else b""
        if process.wait():
            raise JobFailed(f"{name}: {output.decode(errors='replace')}")
    return output


def _work_apart(name: str, *arguments: str) -> None:
    try:
        with loading():
            django.setup()
            function = pkgutil.resolve_name(name)
        when_parent_ends(lambda: os._exit(1))  # Only now: on Windows it can block an import.
        result = function(*arguments)
    except Exception as error:
        sys.stdout.buffer.write(traceback.format_exception_only(error)[-1].strip().encode())
        sys.exit(1)
    sys.stdout.buffer.write(result if isinstance(result, bytes) else b"")


if __name__ == "__main__":
    _work_apart(*sys.argv[1:])
