"""The Sheet of a night, and of a season."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date
from decimal import Decimal

from django.template.loader import render_to_string
from django.utils import formats, timezone
from django.utils.translation import gettext, pgettext

from club.nights import scores
from club.nights.models import Night
from club.nights.wording import not_final, remark
from club.scoring.ranking import Row
from club.sharing.sheet import Cell, Column, Sheet, SheetRow, isolated
from club.site.models import Club
from club.standings import seasons
from club.standings.models import EarlierPlace, Season

_FINAL_COLUMN = 4


def sheet_of_night(night: Night) -> Sheet:
    standings = scores.standings_of(night)
    rulings = list(night.adjustments.select_related("player"))
    rows = {row.player: _night_row(row, night.from_totals, bool(rulings)) for row in standings.rows}
    duraks = [rows[row.player] for row in standings.duraks if not night.is_open]
    notes, loser = [str(ruling) for ruling in rulings], {"loser": night.rules.loser}
    if finalists := len(standings.finalists):
        notes.append(gettext("The final decides places 1 to %(last)d.") % {"last": finalists})
    if duraks:
        names = ", ".join(isolated(row.name) for row in duraks)
        notes.append(gettext("%(loser)s of the night: %(names)s") % (loser | {"names": names}))
    if any(row.ahead_on and not remark(row) for row in standings.rows):
        notes.append(
            gettext("Level points: wins decide, then times as %(loser)s, then opponents’ points.")
            % loser
        )
    return Sheet(
        club=Club.load().name,
        rules=night.rules,
        title=night.title,
        dates=formats.date_format(night.day),
        day=night.day,
        not_final=not_final(standings.unsettled),
        columns=[
            Column("points", gettext("Points"), in_picture=2),
            Column("wins", gettext("Wins"), 0 if night.from_totals else 3),
            Column(
                "durak",
                night.rules.loser,
                0 if finalists or night.from_totals else 4,
            ),
            Column("opponents", pgettext("column: their average points", "Opponents")),
            Column("final", gettext("Final"), in_picture=1 if finalists else 0),
            *(
                Column(f"round_{n}", pgettext("short for Round 1", "R%(number)s") % {"number": n})
                for n in standings.columns
            ),
            *[Column("adjustment", "±")] * bool(rulings),
        ],
        rows=list(rows.values()),
        duraks=duraks,
        notes=notes,
        address=night.get_absolute_url(),
    )


def _night_row(row: Row, from_totals: bool, adjusted: bool) -> SheetRow:
    values = row.points, row.wins, row.duraks, row.opponents_points, row.final_points
    cells = [*map(Cell, values), *(Cell(each.points if each else None) for each in row.scores)]
    cells += [Cell(row.adjusted_by or None)] * adjusted
    if from_totals:  # Nothing else is known.
        cells[1:] = [Cell(None)] * len(cells[1:])
    deciding = 0 if row.final_points is None else _FINAL_COLUMN
    return SheetRow(row.rank, row.name, cells, remark(row), row.erased, deciding)


def sheet_of_season(season: Season) -> Sheet:
    standings = seasons.standings_of(season)
    first, last = season.first_day, season.last_day or timezone.localdate()
    is_league = season.best_nights is not None
    played = pgettext("column: how many were played", "Nights") if is_league else gettext("Matches")
    return Sheet(
        club=Club.load().name,
        rules=(season.nights.order_by("opened_at").last() or Club.load()).rules,
        title=season.name,
        dates=f"{formats.date_format(first)} – {formats.date_format(last)}",
        day=last,
        not_final=not_final(standings.unsettled),
        columns=[
            Column("points", gettext("Points"), in_picture=1),
            Column("played", played, in_picture=2),
            Column("wins", gettext("Wins"), in_picture=3),
            Column("dropped", pgettext("column: points that do not count", "Dropped")),
            *_columns_for(standings.nights),
        ],
        rows=[_season_row(row, is_league) for row in standings.rows],
        duraks=[],
        notes=[render_to_string("standings/season_rule.html", {"season": season}).strip()],
        address=season.get_absolute_url(),
    )


def sheet_of_earlier_season(any_row: EarlierPlace) -> Sheet:
    return Sheet(
        club=Club.load().name,
        rules=Club.load().rules,
        title=str(any_row),
        dates="",
        day=date(any_row.year, 12, 31),
        not_final="",
        columns=[Column("points", gettext("Points"), in_picture=1)],
        rows=[
            SheetRow(
                row.rank,
                row.holder,
                [Cell(row.points)],
                erased=bool(row.player and row.player.erased),
            )
            for row in any_row.table()
        ],
        duraks=[],
        notes=[],
        address=any_row.get_absolute_url(),
    )


def _columns_for(nights: Iterable[Night]) -> Iterator[Column]:
    seen: Counter[date] = Counter()
    for day in (night.day for night in nights):
        seen[day] += 1
        key = f"{day}" if seen[day] == 1 else f"{day} ({seen[day]})"
        yield Column(key, formats.date_format(day, pgettext("a day above a column", "j/n")))


def _season_row(row: Row, is_league: bool) -> SheetRow:
    nights = [
        Cell(_exact(each.points), each.dropped) if each else Cell(None) for each in row.scores
    ]
    dropped = [_exact(each.points) for each in row.scores if each and each.dropped]
    points = _exact(row.points) if is_league else row.points
    totals = points, row.played, row.wins, sum(dropped) if dropped else None
    marks = remark(row), gettext("Suspended") if row.suspended and row.rank == 1 else ""
    cells = [*map(Cell, totals), *nights]
    return SheetRow(row.rank, row.name, cells, " · ".join(filter(None, marks)), row.erased)


def _exact(points: float) -> Decimal:
    return Decimal(f"{points:.2f}")
