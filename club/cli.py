"""The entry point behind `run.py`, `manage.py` and `pepan-durak`."""

import importlib
import io
import os
import sys
from pathlib import Path
from types import ModuleType

from club import __version__
from club.installation import IN_CHECKOUT, PROGRAM
from club.server import language
from club.server.language import gettext as _
from club.server.start.output import write_in_background
from club.server.trouble import Trouble
from game.runtime.loading import loading

OVERVIEW = """\
usage: pepan-durak [COMMAND] [OPTIONS]

Running a club
  serve            run the club server (the default)
  backup           save the whole club in one file
  restore          replace the club with a backup
  import_players   add the names in a list or a workbook
  export           write players, matches, the leaderboard, a night or a season as CSV
  reset_password   print a link that lets a player or admin choose a new password
  rebuild_ratings  work out all ratings again from history
  demo             fill a separate data folder with an invented club

Records and computer players
  replay           check Records against the rules
  advise           give a computer player's move for each Record
  arena            play computer players against each other

In a checkout, through run.py
  test             run every check and test
  bench            measure the server under load
  soak             play many matches while killing the server
  screenshots      make the README's pictures again, or one of every page
  package          build the downloads for Windows and macOS
  wine             play a short evening from the Windows download, under Wine
  lock             renew the lock files

Add --help to a command for its options. --version gives the version. Django's commands work too.
"""

# These do not open the club's data.
STANDALONE = {
    "replay": "game.cli.replay",
    "advise": "game.cli.advise",
    "arena": "game.cli.arena",
    "demo": "club.demo.command",
}
CHECKOUT_ONLY = {
    "test": "tests.run_all",
    "bench": "benchmarks.bench",
    "soak": "benchmarks.soak",
    "screenshots": "tools.screenshots.command",
    "package": "tools.package.command",
    "wine": "tools.wine.command",
    "lock": "tools.lock",
}
# Every other command finds the database made and migrated.
LEAVE_THE_DATABASE = {
    *("serve", "restore", "help", "check", "dbshell", "makemessages", "compilemessages"),
    *("makemigrations", "showmigrations", "sqlmigrate"),
}


def main() -> int:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # It was closed, as some service managers leave it.
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # Not every console has every letter.
    arguments = sys.argv[1:]
    if arguments in (["--help"], ["-h"], ["help"]):
        print(OVERVIEW, end="")
        return 0
    if arguments == ["--version"]:
        print(f"Pepan Durak {__version__}")
        return 0
    if not arguments or arguments[0].startswith("-"):
        arguments = ["serve", *arguments]
    try:
        return _run(arguments[0], arguments[1:])
    except Trouble as trouble:
        print(trouble, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _run(command: str, arguments: list[str]) -> int:
    if command in CHECKOUT_ONLY:
        return int(_checkout_module(command).main(arguments))
    if module := STANDALONE.get(command):
        return int(importlib.import_module(module).main(arguments))
    if command == "serve":
        write_in_background()  # Before the settings give standard error to the log.
        if "--open" in arguments:
            language.follow_laptop()
            print(_("Pepan Durak is starting."))
    os.environ["DJANGO_SETTINGS_MODULE"] = "club.server.settings"
    with loading():
        import django
        from django.core.management import execute_from_command_line, get_commands

        django.setup()
    if command != "help" and command not in get_commands():
        raise Trouble(f"There is no command '{command}'. The commands are listed by --help.")
    from club.server import database

    if command not in LEAVE_THE_DATABASE and not {"-h", "--help"} & set(arguments):
        database.prepare()
    with database.explaining_errors():
        execute_from_command_line(["pepan-durak", command, *arguments])
    return 0


def _checkout_module(command: str) -> ModuleType:
    if not IN_CHECKOUT:
        raise Trouble(
            f"'{command}' is for programmers, and not part of this program: clone the project."
        )
    try:
        return importlib.import_module(CHECKOUT_ONLY[command])
    except ModuleNotFoundError as error:
        raise Trouble(f"'{command}' needs {error.name}: run {PROGRAM} {command}.") from None


if __name__ == "__main__":
    sys.exit(main())
