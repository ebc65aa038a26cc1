"""Runs snippets of Python against a test server's database: see `ClubServer.run`."""

import json
import os
import sys
import traceback
from typing import Any

from game.runtime.loading import loading
from harness import clock

PRELUDE = """
import random
from django.test import Client
from club.members.models import Player
from game.engine import *
from game.matches.entered import *
from game.matches.lifecycle import *
from game.models import Match, Move, Seat
"""


def main() -> None:
    import django

    names: dict[str, Any] = {}
    with loading():
        django.setup()
        if clock.VARIABLE in os.environ:
            clock.install()
        exec(PRELUDE, names)
    for line in sys.stdin:
        code, values = json.loads(line)
        names.update(values, result=None)
        try:
            exec(code, names)
            print(json.dumps({"result": names["result"]}, default=str), flush=True)
        except Exception:
            print(json.dumps({"error": traceback.format_exc()}), flush=True)


if __name__ == "__main__":
    main()
