"""The one script that stands inside pages, and its mark for the content security policy."""

import base64
import hashlib
import re
from pathlib import Path

_folder = Path(__file__).parent / "static" / "site"
_source = "".join((_folder / name).read_text("utf-8") for name in ("recovery.js", "early_taps.js"))

SCRIPT = re.sub(r"(?m)^\s*(//.*\n\s*)*", "", _source)  # Without comments and indentation.
DIGEST = f"sha256-{base64.b64encode(hashlib.sha256(SCRIPT.encode()).digest()).decode()}"
