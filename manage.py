#!/usr/bin/env python3
"""The club's commands: the same as `python3 run.py` and the installed `pepan-durak`."""

import sys

if __name__ == "__main__":
    from club.cli import main

    sys.exit(main())
