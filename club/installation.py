"""Where this program's files are, and what it runs on."""

import os
from pathlib import Path

# The folder that holds `club`, `game` and `lobby`: a checkout, or site-packages.
ROOT = Path(__file__).resolve().parents[1]
IN_CHECKOUT = (ROOT / "templates" / "base.html").exists() and (ROOT / "run.py").exists()
# How the organiser would type it.
PROGRAM = "pepan-durak" if not IN_CHECKOUT else "py run.py" if os.name == "nt" else "python3 run.py"

# The lock file has wheels for these. The two launchers list them too.
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")

# The exit status with which `serve` asks run.py on Windows to start it again.
START_AGAIN = 75
