"""The FILE argument of the commands that read Records."""

import io
import sys
from collections.abc import Iterator

from game.cli.record_file import Entry, read_records


def entries_in(path: str) -> Iterator[Entry]:
    """The Records in a file, or on standard input for `-`. Exits if it cannot be read."""
    try:
        with io.FileIO(sys.stdin.fileno() if path == "-" else path, closefd=path != "-") as raw:
            yield from read_records(io.BufferedReader(raw))
    except OSError as error:
        sys.exit(f"Cannot read {path}: {error.strerror}.")
