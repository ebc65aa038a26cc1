"""Sharing a night's or a season's standings. Like the standings, all of it is open to anyone."""

from pathlib import Path
from typing import Any

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.utils.translation import get_language, gettext, ngettext

from club.nights.models import Night
from club.scoring.ranking import PODIUM_PLACES
from club.sharing.csv_files import as_csv, rows_of
from club.sharing.sheet import Sheet
from club.sharing.sources import sheet_of_earlier_season, sheet_of_night, sheet_of_season
from club.standings.models import EarlierPlace, Season

# Chats shrink a taller picture until its names cannot be read.
ROWS_IN_A_PICTURE = 40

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
        if any(row.cells[number].value is not None for row in sheet.rows)
    ]
    context = {
        "sheet": sheet,
        "columns": [sheet.columns[number] for number in filled],
        "rows": [
            (row, [(row.cells[at], at == row.deciding) for at in filled]) for row in sheet.rows
        ],
        "styles": [Path(str(finders.find(name))).read_text("utf-8") for name in _SAVED_STYLES],
    }
    disposition = content_disposition_header(True, f"{sheet.file_name}.html")
    page = render_to_string("sharing/saved_page.html", context)
    return HttpResponse(page, headers={"Content-Disposition": disposition})


def csv_file(request: HttpRequest, kind: str, pk: int) -> HttpResponse:
    sheet = _sheet(kind, pk)
    delimiter = "," if get_language() == "en" else ";"  # As that language's Excel expects.
    content = as_csv(rows_of(sheet), delimiter)
    headers = {"Content-Disposition": content_disposition_header(True, f"{sheet.file_name}.csv")}
    return HttpResponse(content, "text/csv; charset=utf-8", headers=headers)


def diplomas(request: HttpRequest, kind: str, pk: int) -> HttpResponse:
    sheet = _sheet(kind, pk)
    podium = [row for row in sheet.rows if row.rank <= PODIUM_PLACES]
    groups = {
        "podium": (gettext("The first three"), podium),
        "durak": (gettext("%(loser)s of the night") % {"loser": sheet.rules.loser}, sheet.duraks),
        "all": (gettext("Everyone"), sheet.rows),
    }
    chosen = asked if (asked := request.GET.get("for", "")) in groups else "podium"
    context = {
        "sheet": sheet,
        "tabs": {key: label for key, (label, rows) in groups.items() if rows},
        "chosen": chosen,
        "rows": [row for row in groups[chosen][1] if not (sheet.not_final or row.erased)],
    }
    return render(request, "sharing/diplomas.html", context)


def _sheet(kind: str, pk: int) -> Sheet:
    if kind == "night":
        return sheet_of_night(get_object_or_404(Night, pk=pk))
    if kind == "earlier-season":
        return sheet_of_earlier_season(get_object_or_404(EarlierPlace, pk=pk))
    return sheet_of_season(get_object_or_404(Season, pk=pk))


def _picture(sheet: Sheet) -> dict[str, Any]:
    """What picture.js draws. The phone does that, because it has letters for every name."""
    positions = {each.in_picture: number for number, each in enumerate(sheet.columns)}
    shown = [positions[position] for position in sorted(positions) if position]
    notes = list(sheet.notes)
    if more := len(sheet.rows[ROWS_IN_A_PICTURE:]):
        left_out = ngettext("… and %(count)d more player", "… and %(count)d more players", more)
        notes.insert(0, left_out % {"count": more})
    return {
        "club": sheet.club,
        "title": sheet.title,
        "dates": sheet.dates,
        "warning": sheet.not_final,
        "labels": [sheet.columns[number].label for number in shown],
        "rows": [
            {
                "rank": row.rank,
                "name": row.name,
                "remark": row.remark,
                "bold": shown.index(row.deciding),
                "figures": [str(row.cells[number]) for number in shown],
            }
            for row in sheet.rows[:ROWS_IN_A_PICTURE]
        ],
        "notes": notes,
    }
