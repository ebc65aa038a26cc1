#!/usr/bin/env python3
"""Starts the club, installing what it needs on first use: python3 run.py [COMMAND]"""

# Any Python must be able to read this file, so that an old one gets a sentence and no traceback.
import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        "Pepan Durak needs Python 3.11 or newer, and this is "
        + sys.version.split()[0]
        + ": install a newer one from python.org, and start run.py with that."
    )

if __name__ == "__main__":
    from club.bootstrap.launch import main

    sys.exit(main(sys.argv[1:]))
