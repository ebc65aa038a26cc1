"""The Sheet of a night, and of a season."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date

from django.template.loader import render_to_string
from django.utils import formats, timezone
from django.utils.translation import gettext, pgettext

from club.members.models import Player
from club.nights import results
from club.nights.models import Night
from club.sharing.sheet import Cell, Column, Line, Sheet, isolated
from club.site.models import Club
from club.standings import leaderboard, season_table
from club.standings.models import LeagueNight, Season


def sheet_of_night(night: Night) -> Sheet:
    standings = results.results_of(night)
    erased = set(Player.objects.filter(erased=True).values_list("pk", flat=True))
    lines = {
        row.line.player: _night_line(row, erased=row.line.player in erased)
        for row in standings.rows
    }
    duraks = [lines[row.line.player] for row in standings.duraks if not night.is_open]
    notes = []
    if finalists := len(standings.finalists):
        notes.append(gettext("The final decides places 1 to %(last)d.") % {"last": finalists})
    if duraks:
        names = ", ".join(isolated(line.name) for line in duraks)
        notes.append(gettext("Durak of the night: %(names)s") % {"names": names})
    if night.is_open:
        notes.append(gettext("The night is not over yet."))
    return Sheet(
        club=Club.load().name,
        title=night.title,
        dates=formats.date_format(night.day),
        day=night.day,
        is_over=not night.is_open,
        columns=[
            Column("points", gettext("Points"), in_picture=True),
            Column("wins", gettext("Wins"), in_picture=True),
            Column("durak", pgettext("column: how often", "Durak"), in_picture=True),
            Column("opponents", pgettext("column: their average points", "Opponents")),
            Column("final", gettext("Final")),
            *(
                Column(f"round_{n}", pgettext("short for Round 1", "R%(number)s") % {"number": n})
                for n in standings.rounds
            ),
        ],
        lines=list(lines.values()),
        duraks=duraks,
        notes=notes,
        address=night.get_absolute_url(),
        tie_rule=gettext("Level points: wins decide, then times as Durak, then opponents’ points."),
    )


def _night_line(row: results.Row, erased: bool) -> Line:
    line, final = row.line, ""
    if line.final_points is not None:
        final = gettext("Final: %(points)s") % {"points": Cell(line.final_points)}
    values = line.points, line.wins, line.duraks, line.opponents_points, line.final_points
    cells = [Cell(value) for value in (*values, *row.by_round)]
    return Line(line.rank, row.name, cells, _joined(final, row.tie_break), erased)


def sheet_of_season(season: Season) -> Sheet:
    table = season_table.table_of(season)
    first, last = season.first_day, season.last_day or timezone.localdate()
    notes = [render_to_string("standings/season_rule.html", {"season": season}).strip()]
    if not season.ended_at:
        notes.append(gettext("The season is not over yet."))
    is_league = season.best_nights is not None
    return Sheet(
        club=Club.load().name,
        title=season.name,
        dates=f"{formats.date_format(first)} – {formats.date_format(last)}",
        day=last,
        is_over=bool(season.ended_at),
        columns=[
            Column("points", gettext("Points"), in_picture=True),
            Column(
                "played",
                pgettext("column: how many were played", "Nights")
                if is_league
                else gettext("Matches"),
                True,
            ),
            Column("wins", gettext("Wins"), in_picture=True),
            Column("dropped", pgettext("column: points that do not count", "Dropped")),
            *_columns_for(table.nights),
        ],
        lines=[_season_line(row) for row in table.rows],
        duraks=[],
        notes=notes,
        address=season.get_absolute_url(),
    )


def _columns_for(nights: Iterable[LeagueNight]) -> Iterator[Column]:
    seen: Counter[date] = Counter()
    for day in (night.day for night in nights):
        seen[day] += 1
        key = f"{day}" if seen[day] == 1 else f"{day} ({seen[day]})"
        yield Column(key, formats.date_format(day, pgettext("a day above a column", "j/n")))


def _season_line(row: leaderboard.Line) -> Line:
    scores = [Cell(each.points, each.dropped) if each else Cell(None) for each in row.scores]
    dropped = [each.points for each in row.scores if each and each.dropped]
    totals = row.points, row.matches, row.wins, sum(dropped) if dropped else None
    marked = row.suspended and row.rank == 1
    remark = _joined(row.decided, gettext("Suspended") if marked else "")
    return Line(row.rank, row.name, [*map(Cell, totals), *scores], remark, row.erased)


def _joined(*remarks: str) -> str:
    return " · ".join(filter(None, remarks))
