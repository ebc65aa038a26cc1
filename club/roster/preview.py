"""The preview of an import: the uploaded file and the pasted names, read as the form says."""

import base64
from collections import Counter
from typing import Any

from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _

from club.roster import options
from club.roster.importing import PlannedRow, plan_import
from club.roster.options import Option, shortened
from club.roster.reading.cells import MAX_BYTES, Unreadable
from club.roster.reading.columns import ALL_COLUMNS, LETTERS
from club.roster.reading.roster import Choices, Roster, read_roster
from club.roster.reading.sheet import EVERY_CELL, Sheet
from club.roster.reading.workbook import MAX_SHEETS

_PASTED = "pasted"  # In the names of fields, it stands where a sheet's position does.
_MOST_ROWS_POINTED_TO = 20


def preview_context(request: HttpRequest) -> dict[str, Any]:
    """What roster/preview.html needs. Raises Unreadable."""
    form, data = request.POST, _uploaded(request)
    text = form.get("pasted", "")
    file = read_roster(data, _choices(form)) if data is not None else None
    pasted = _read_pasted(text, form) if text.strip() else None
    if not (rosters := [each for each in (file, pasted) if each]):
        raise Unreadable(_("Choose a file, or paste some names."))
    plan = list(plan_import(*rosters))
    # Both travel with the page, so the server keeps nothing between the steps.
    context: dict[str, Any] = {"pasted": text, "tables": []}
    if file and data:
        context |= {
            "content": base64.b64encode(data).decode(),
            "spellings": options.spelling_options(file),
            "encodings": _encodings(file, data, form.get("encoding", "")),
            "sheet_options": options.sheet_options(file) if len(file.sheets) > 1 else [],
            "used_titles": [sheet.title for sheet in file.used],
            "tables": [
                _table(sheet, str(file.sheets.index(sheet)), sheet.title or _("The list"), plan)
                for sheet in file.used
            ],
        }
    if pasted:
        context["tables"].append(_table(pasted.used[0], _PASTED, _("Pasted names"), plan))
    return context | {"is_settled": all(each.is_settled for each in rosters)}


def _uploaded(request: HttpRequest) -> bytes | None:
    """The file that was chosen, or that an earlier preview sends back."""
    if file := request.FILES.get("file"):
        return bytes(file.read(MAX_BYTES + 1))
    try:
        return base64.b64decode(request.POST["content"])
    except (KeyError, ValueError):
        return None


def _choices(form: QueryDict) -> Choices:
    columns = {position: _chosen_columns(form, position) for position in range(MAX_SHEETS)}
    return Choices(form.get("encoding", ""), form.getlist("sheet"), columns=columns)


def _chosen_columns(form: QueryDict, position: int | str) -> str:
    parts = list(filter(None, form.getlist(f"column-{position}")))
    return ALL_COLUMNS if ALL_COLUMNS in parts else "+".join(parts)


def _read_pasted(text: str, form: QueryDict) -> Roster:
    try:
        return read_roster(text, Choices(column=_chosen_columns(form, _PASTED)))
    except Unreadable as problem:
        raise Unreadable(_("Pasted names: %(problem)s") % {"problem": problem}) from None


def _encodings(file: Roster, data: bytes, chosen: str) -> list[tuple[Option, str, bool]]:
    """Each option, the value that it sends, and whether it is selected."""
    if file.encoding not in options.ENCODINGS:
        return []
    in_use = "" if file.spellings else file.encoding
    # A guess sends no value, or it would count as an answer when other columns are chosen.
    return [
        (each, "" if each.value == in_use and not chosen else each.value, each.value == in_use)
        for each in options.encoding_options(data)
    ]


def _table(sheet: Sheet, position: str, title: str, plan: list[PlannedRow]) -> dict[str, Any]:
    """What roster/sheet.html needs."""
    filled, plan = sheet.filled_columns, [each for each in plan if each.sheet is sheet]
    chosen = [str(index + 1) for index in sheet.columns]
    if sheet.columns == EVERY_CELL:
        chosen = [ALL_COLUMNS]
    lines = list(dict.fromkeys(str(each.row.line) for each in plan if each.needs_a_look))
    if len(lines) > _MOST_ROWS_POINTED_TO:
        lines[_MOST_ROWS_POINTED_TO:] = ["…"]
    return {
        "position": position,
        "title": title,
        "question": [] if sheet.columns else options.column_options(sheet),
        "chosen": [*chosen, "", ""][:2],
        "columns": [
            (str(index + 1), LETTERS[index], options.column_label(sheet, index)) for index in filled
        ],
        "rows": [
            (key, each, shortened(each.name), [shortened(each.row.cell(i)) for i in filled])
            for key, each in zip(_row_keys(plan), plan, strict=True)
        ],
        "lines_to_look_at": lines if sheet.columns else [],
    }


def _row_keys(plan: list[PlannedRow]) -> list[str]:
    """An id for each row, by which its tick outlives a change of choices."""
    seen: Counter[int] = Counter()
    keys = []
    for each in plan:
        seen[each.row.line] += 1
        keys.append(f"{each.row.line}-{seen[each.row.line]}")
    return keys
