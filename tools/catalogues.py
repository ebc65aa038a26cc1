"""Updates and compiles the translations without gettext: python -m tools.catalogues"""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parents[1]
LANGUAGES = ("cs", "de")
DOMAINS = {"django": (".py", ".html"), "djangojs": (".js",)}

_KEYWORDS: dict[str, Any] = DEFAULT_KEYWORDS | {
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
    "npgettext_lazy": ((1, "c"), 2, 3),
}


def po_path(language: str, domain: str) -> Path:
    return ROOT / "club" / "site" / "locale" / language / "LC_MESSAGES" / f"{domain}.po"


def stored(language: str, domain: str) -> Catalog:
    with po_path(language, domain).open("rb") as file:
        return read_po(file, language)


def compiled(catalogue: Catalog) -> bytes:
    output = io.BytesIO()
    write_mo(output, catalogue)
    return output.getvalue()


def marked_messages(domain: str) -> Catalog:
    """Every message that the source marks for translation."""
    found = Catalog()
    for folder in ("club", "game", "lobby", "templates"):
        for path in sorted((ROOT / folder).rglob("*")):
            if path.suffix in DOMAINS[domain] and "migrations" not in path.parts:
                place = path.relative_to(ROOT).as_posix()
                for _, message, _, context in _messages_in(path):
                    found.add(message, locations=[(place, 0)], context=context)
    return found


def _messages_in(path: Path) -> Iterator[Any]:
    source = path.read_text("utf-8")
    if path.suffix == ".html":
        # What templatize gives is Python only token by token: its indentation means nothing.
        source = "\n".join(line.strip() for line in templatize(source).splitlines())
    method = "javascript" if path.suffix == ".js" else "python"
    options = {"template_string": True, "parse_template_string": True, "jsx": False}
    return extract(method, io.BytesIO(source.encode()), _KEYWORDS, options=options)


def main() -> None:
    for domain in DOMAINS:
        for language in LANGUAGES:
            catalogue = stored(language, domain)
            catalogue.update(
                marked_messages(domain), no_fuzzy_matching=True, update_creation_date=False
            )
            path = po_path(language, domain)
            with path.open("wb") as file:
                write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
            path.with_suffix(".mo").write_bytes(compiled(stored(language, domain)))


if __name__ == "__main__":
    main()
