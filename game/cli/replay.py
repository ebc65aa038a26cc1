"""`replay FILE [--json]`: check Records against the rules."""

import argparse
import json
import sys
from collections.abc import Sequence
from typing import Any

from game.cli.source import entries_in
from game.engine import BrokenRecord, Record, RefusedRecord, State, durak, legal_moves, winner


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="replay", description="Check Records against the rules.")
    parser.add_argument("file", help="one JSON Record, or one a line; - is standard input")
    parser.add_argument("--json", action="store_true", help="print one JSON object a Record")
    options = parser.parse_args(arguments)

    read = refused = 0
    for line, record in entries_in(options.file):
        result, sentence = _check(record)
        failed = "turn" not in result
        read += 1
        refused += failed
        print(json.dumps(result) if options.json else f"line {line}: {sentence}", flush=True)
        if options.json and failed:
            print(f"line {line}: {sentence}", file=sys.stderr)
    if not read:
        print(f"There is no Record in {options.file}.", file=sys.stderr)
    return 1 if refused or not read else 0


def _check(record: Record | BrokenRecord) -> tuple[dict[str, Any], str]:
    if isinstance(record, BrokenRecord):
        return {"error": str(record)}, f"broken Record: {record}"
    try:
        state = record.final_position()
    except RefusedRecord as error:
        move = record.moves[error.index][:40]
        sentence = f"move {error.index + 1}, {move!r}, is refused: {error.refusal}"
        return {"illegal_move": error.index}, sentence
    position = {
        "turn": state.turn,
        "legal": [str(move) for move in legal_moves(state)],
        "hands": state.hands,
        "pile": state.pile,
        "places": state.places,
    }
    return position, _summary(record, state)


def _summary(record: Record, state: State) -> str:
    names = ["".join(filter(str.isprintable, name)) for name in record.players]
    parts = [f"ok, {len(record.moves)} moves"]
    if state.turn is not None:
        return f"{parts[0]}; {names[state.turn]} is on turn"
    parts.append("places " + ", ".join(map(str, state.places)))
    titles = {"winner": winner(state.places), record.rules.loser: durak(state.places)}
    for title, seat in titles.items():
        if seat is not None:
            parts.append(f"{title} {names[seat]}")
    return "; ".join(parts)
