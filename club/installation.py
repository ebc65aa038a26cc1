"""Where this program's files are, and what it runs on."""

import os
import sys
from pathlib import Path

# The folder that holds `club`, `game` and `lobby`: a checkout, site-packages or a download's.
ROOT = Path(__file__).resolve().parents[1]
IN_CHECKOUT = (ROOT / "templates" / "base.html").exists() and (ROOT / "run.py").exists()

# How it is typed in a terminal.
if IN_CHECKOUT:
    PROGRAM = "py run.py" if os.name == "nt" else "python3 run.py"
elif ROOT.match("program/packages"):
    PROGRAM = f'"{sys.executable}" -m club.cli'
else:
    PROGRAM = "pepan-durak"

# The lock file has wheels for these. The two launchers list them too.
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")

# The exit status with which `serve` asks run.py or the launcher on Windows to start it again.
START_AGAIN = 75
