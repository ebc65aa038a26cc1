"""Sharing a night's or a season's standings. Like the standings, all of it is open to anyone."""

from pathlib import Path
from typing import Any

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.utils.translation import gettext, ngettext

from club.nights.models import Night
from club.nights.results import PODIUM_PLACES
from club.sharing.sheet import Sheet
from club.sharing.sources import sheet_of_night, sheet_of_season
from club.standings.models import Season

# Chats shrink a taller picture until its names cannot be read.
LINES_IN_A_PICTURE = 40
# The podium and the largest final. Below these, a tie rule stands for the remarks.
ALWAYS_EXPLAINED = 4

_SAVED_STYLES = ("site/tokens.css", "site/base.css", "site/data.css", "sharing/saved_page.css")


def share(request: HttpRequest, kind: str, pk: int) -> HttpResponse:
    sheet = _sheet(kind, pk)
    return render(request, "sharing/share.html", {"sheet": sheet, "picture": _picture(sheet)})


def saved_page(request: HttpRequest, kind: str, pk: int) -> HttpResponse:
    """One file that needs no server, no script and nothing beside it."""
    sheet = _sheet(kind, pk)
    filled = [
        number
        for number in range(len(sheet.columns))
        if any(line.cells[number].value is not None for line in sheet.lines)
    ]
    context = {
        "sheet": sheet,
        "columns": [sheet.columns[number] for number in filled],
        "rows": [(line, [line.cells[number] for number in filled]) for line in sheet.lines],
        "styles": [Path(str(finders.find(name))).read_text("utf-8") for name in _SAVED_STYLES],
    }
    disposition = content_disposition_header(True, f"{sheet.file_name}.html")
    page = render_to_string("sharing/saved_page.html", context)
    return HttpResponse(page, headers={"Content-Disposition": disposition})


def diplomas(request: HttpRequest, kind: str, pk: int) -> HttpResponse:
    sheet = _sheet(kind, pk)
    podium = [line for line in sheet.lines if line.rank <= PODIUM_PLACES]
    groups = {
        "podium": (gettext("The first three"), podium),
        "durak": (gettext("Durak of the night"), sheet.duraks),
        "all": (gettext("Everyone"), sheet.lines),
    }
    chosen = asked if (asked := request.GET.get("for", "")) in groups else "podium"
    context = {
        "sheet": sheet,
        "tabs": {key: label for key, (label, lines) in groups.items() if lines},
        "chosen": chosen,
        "lines": [line for line in groups[chosen][1] if sheet.is_over and not line.erased],
    }
    return render(request, "sharing/diplomas.html", context)


def _sheet(kind: str, pk: int) -> Sheet:
    if kind == "night":
        return sheet_of_night(get_object_or_404(Night, pk=pk))
    return sheet_of_season(get_object_or_404(Season, pk=pk))


def _picture(sheet: Sheet) -> dict[str, Any]:
    """What picture.js draws. The phone does that, because it has letters for every name."""
    shown = [number for number, column in enumerate(sheet.columns) if column.in_picture]
    notes = list(sheet.notes)
    brief = [line for line in sheet.lines if sheet.tie_rule and line.rank > ALWAYS_EXPLAINED]
    if any(line.remark for line in brief):
        notes.append(sheet.tie_rule)
    if more := len(sheet.lines[LINES_IN_A_PICTURE:]):
        left_out = ngettext("… and %(count)d more player", "… and %(count)d more players", more)
        notes.insert(0, left_out % {"count": more})
    return {
        "club": sheet.club,
        "title": sheet.title,
        "dates": sheet.dates,
        "labels": [sheet.columns[number].label for number in shown],
        "lines": [
            {
                "rank": line.rank,
                "name": line.name,
                "remark": "" if line in brief else line.remark,
                "figures": [str(line.cells[number]) for number in shown],
            }
            for line in sheet.lines[:LINES_IN_A_PICTURE]
        ],
        "notes": notes,
    }
