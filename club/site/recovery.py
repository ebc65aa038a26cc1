"""The one script that stands inside pages, and its mark for the content security policy."""

import base64
import hashlib
import re
from pathlib import Path

_source = (Path(__file__).parent / "static" / "site" / "recovery.js").read_text("utf-8")

SCRIPT = re.sub(r"(?m)^\s*(//.*\n\s*)*", "", _source)  # Without comments and indentation.
DIGEST = f"sha256-{base64.b64encode(hashlib.sha256(SCRIPT.encode()).digest()).decode()}"
