"""The entry point behind `run.py`, `manage.py` and `pepan-durak`."""

import importlib
import os
import sys

# These open no data, so they run without Django.
STANDALONE = {
    "replay": "game.cli.replay",
    "advise": "game.cli.advise",
    "arena": "game.cli.arena",
    "demo": "club.demo.command",
    "bench": "benchmarks.bench",
    "soak": "benchmarks.soak",
}


def main() -> int:
    command, *arguments = sys.argv[1:] or ["serve"]
    if command in STANDALONE:
        return int(importlib.import_module(STANDALONE[command]).main(arguments))
    os.environ["DJANGO_SETTINGS_MODULE"] = "club.server.settings"
    from django.core.management import execute_from_command_line

    execute_from_command_line([sys.argv[0], command, *arguments])
    return 0
