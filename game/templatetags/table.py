"""What a page needs in its head to draw the table."""

import posixpath
import re
from functools import cache
from pathlib import Path

from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join, json_script

from game.engine import GAMES
from game.wording import BOT_NAMES, CARD_NAMES

register = template.Library()

_IMPORT = re.compile(r'^import [^;]*?"(\.[^"]+)";', re.MULTILINE)


@register.simple_tag
def table_names() -> str:
    """For the table's scripts: the names of cards and computer players, and the games."""
    games = {
        key: {"loser": rules.loser, "trumpMove": rules.trump_move} for key, rules in GAMES.items()
    }
    data = {"card-names": CARD_NAMES, "bot-names": BOT_NAMES, "games": games}
    return format_html_join("", "{}", ([json_script(value, name)] for name, value in data.items()))


@register.simple_tag
@cache
def module(path: str) -> str:
    """Load a module, and fetch all that it imports at once instead of level by level."""
    preloads = format_html_join(
        "", '<link rel="modulepreload" href="{}">', ([static(p)] for p in sorted(_imports(path)))
    )
    return format_html('<script type="module" src="{}"></script>{}', static(path), preloads)


@cache
def _imports(path: str) -> frozenset[str]:
    names = _IMPORT.findall(Path(str(finders.find(path))).read_text("utf-8"))
    direct = [posixpath.normpath(posixpath.join(posixpath.dirname(path), name)) for name in names]
    return frozenset(direct).union(*map(_imports, direct))
