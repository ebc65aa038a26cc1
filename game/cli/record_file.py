"""Records from a file as people save it: one a line or pretty-printed, in any encoding."""

import io
import json
from collections.abc import Iterator
from typing import NamedTuple

from game.engine.record import BrokenRecord, Record
from game.runtime.encoding import encoding_of

MAX_RECORD_CHARACTERS = 1_000_000

_DECODER = json.JSONDecoder()
_TOO_LONG = f"a Record may have at most {MAX_RECORD_CHARACTERS:,} characters"


class Entry(NamedTuple):
    """What was found starting at `line`, counted from 1."""

    line: int
    record: Record | BrokenRecord


def read_records(stream: io.BufferedReader) -> Iterator[Entry]:
    """Yield each Record as soon as it has arrived. A broken one never hides the next."""
    pending, first_line = "", 0
    inside_broken = False
    for number, line in enumerate(_lines(stream), start=1):
        if not line.strip():
            continue
        # A brace in the first column opens a Record, whatever came before it.
        if line.startswith("{") and pending and pending.split(maxsplit=1)[0] != "[":
            yield Entry(first_line, BrokenRecord("not valid JSON: the Record is cut short"))
            pending = ""
        if inside_broken and line[0] in ' \t"]}' and not line.lstrip().startswith('{"'):
            continue
        inside_broken = False
        first_line = first_line if pending else number
        pending += line
        if len(pending) > MAX_RECORD_CHARACTERS:
            yield Entry(first_line, BrokenRecord(_TOO_LONG))
            pending, inside_broken = "", True
        elif first_line == number or line.rstrip().endswith(("}", "]")):
            found, pending = _decode(pending)
            yield from (Entry(first_line, record) for record in found)
            inside_broken = first_line < number and any(isinstance(r, BrokenRecord) for r in found)
    if pending:
        yield Entry(first_line, BrokenRecord("not valid JSON: the Record is cut short"))


def _decode(text: str) -> tuple[list[Record | BrokenRecord], str]:
    """The whole Records in `text`, and the unfinished rest."""
    found: list[Record | BrokenRecord] = []
    while text := text.lstrip().lstrip(",").lstrip():
        try:
            value, end = _DECODER.raw_decode(text)
        except json.JSONDecodeError as error:
            if error.pos >= len(text.rstrip()) and not error.msg.startswith("Invalid control"):
                break
            return [*found, BrokenRecord(f"not valid JSON: {_fault(error)}")], ""
        except (RecursionError, ValueError):
            return [*found, BrokenRecord("not a Record: nested too deeply, or a huge number")], ""
        is_list_of_records = isinstance(value, list) and value and isinstance(value[0], dict)
        found += map(_checked, value if is_list_of_records else [value])
        text = text[end:] if isinstance(value, dict | list) else ""
    return found, text


def _fault(error: json.JSONDecodeError) -> str:
    return f"{error.msg.removesuffix(' at').lower()} at column {error.colno}"


def _checked(value: object) -> Record | BrokenRecord:
    try:
        return Record.from_json(value)
    except BrokenRecord as error:
        return error


def _lines(stream: io.BufferedReader) -> Iterator[str]:
    # Only what has arrived is looked at. A wrong guess harms names, and no rule depends on one.
    text = io.TextIOWrapper(stream, encoding_of(stream.peek()) or "utf-8", errors="replace")
    while line := text.readline(MAX_RECORD_CHARACTERS + 1):
        # Files joined with `cat` have a mark before every part.
        yield line.removeprefix("\ufeff") if len(line) <= MAX_RECORD_CHARACTERS else line
        while line and not line.endswith("\n"):
            line = text.readline(MAX_RECORD_CHARACTERS)
