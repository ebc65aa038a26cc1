"""Where this program's files are."""

from pathlib import Path

# The folder that holds `club`, `game` and `lobby`: a checkout, or site-packages.
ROOT = Path(__file__).resolve().parents[2]
IN_CHECKOUT = (ROOT / "templates" / "base.html").exists() and (ROOT / "run.py").exists()
