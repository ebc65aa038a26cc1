"""Which scene the wall shows: the one that is pinned, or else the one that the evening is at."""

from dataclasses import dataclass
from datetime import datetime

from django.db import models
from django.utils.translation import pgettext_lazy

from club.nights.models import NightMatch, NightTable
from club.nights.overview import Overview
from club.nights.table_views import TableView
from club.nights.tables import BETWEEN_DEALS
from club.wall.models import Pin
from game.models import Match, Move
from game.runtime import wall_time
from game.runtime.waits import scaled
from lobby.models import Table

# In seconds.
SEATING_AT_LEAST = 30
SEATING_AT_MOST = 120
PRIZES_AT_LEAST = 15 * 60


class Scene(models.TextChoices):
    ARRIVING = "arriving", pgettext_lazy("wall scene", "Arriving")
    SEATING = "seating", pgettext_lazy("wall scene", "Seating")
    PLAY = "play", pgettext_lazy("wall scene", "All tables")
    STANDINGS = "standings", pgettext_lazy("wall scene", "Standings")
    PRIZES = "prizes", pgettext_lazy("wall scene", "Prize-giving")
    TABLE = "table", pgettext_lazy("wall scene", "One table")


@dataclass(frozen=True)
class Choice:
    scene: Scene
    night_table: TableView | None = None
    casual_table: Table | None = None

    @property
    def key(self) -> str:
        if self.night_table:
            return f"table:{self.night_table.table.pk}"
        return f"casual:{self.casual_table.pk}" if self.casual_table else self.scene.value

    @property
    def label(self) -> str:
        if self.night_table:
            table = self.night_table.table
            return str(table.round if table.round.is_final else table)
        return str(self.casual_table or self.scene.label)


def choices(overview: Overview | None) -> dict[str, Choice]:
    """All that there is to show now."""
    tables = overview.tables if overview else []
    has_scores = bool(overview and overview.standings.rows)
    possible = {
        Scene.ARRIVING: True,
        Scene.SEATING: bool(tables),
        Scene.PLAY: bool(tables) or _anyone_plays(),
        Scene.STANDINGS: has_scores,
        Scene.PRIZES: has_scores and bool(overview and not overview.night.is_open),
    }
    casual = Table.objects.filter(match__isnull=False).select_related("host").order_by("pk")
    found = [
        *(Choice(scene) for scene, is_possible in possible.items() if is_possible),
        *(Choice(Scene.TABLE, night_table=view) for view in tables),
        *(Choice(Scene.TABLE, casual_table=table) for table in casual),
    ]
    return {choice.key: choice for choice in found}


def pinned(overview: Overview | None) -> Choice | None:
    """What the steward has pinned, unless it has nothing to show."""
    key = Pin.during(overview.night if overview else None)
    return choices(overview).get(key) if key else None


def automatic(overview: Overview | None) -> Choice:
    if overview is None:
        return Choice(Scene.PLAY if _anyone_plays() else Scene.ARRIVING)
    if tables := overview.tables:
        if len(tables) == 1:
            return Choice(Scene.TABLE, tables[0])
        return Choice(Scene.SEATING if _are_sitting_down(tables) else Scene.PLAY)
    if just_finished := _only_table_just_finished(overview):
        return Choice(Scene.TABLE, just_finished)
    if not overview.standings.rows:
        return Choice(Scene.ARRIVING)
    if not (ended_at := overview.night.ended_at):
        return Choice(Scene.STANDINGS)
    play_goes_on = not _within(PRIZES_AT_LEAST, ended_at) and _anyone_plays()
    return Choice(Scene.PLAY if play_goes_on else Scene.PRIZES)


def _are_sitting_down(tables: list[TableView]) -> bool:
    """Whether people are still looking for their tables.

    Latecomers' tables count too. With real cards, only a result shows that play has begun.
    """
    fresh = [
        view
        for view in tables
        if not (view.deals_played or view.table.done)
        and _within(SEATING_AT_MOST, view.table.idle_since)
    ]
    if any(_within(SEATING_AT_LEAST, view.table.idle_since) for view in fresh):
        return True
    first_moves = Move.objects.filter(match__in=[view.live_match for view in fresh], number=1)
    return bool(fresh) and first_moves.count() < len(fresh)


def _only_table_just_finished(overview: Overview) -> TableView | None:
    """Whether a lone table has just finished, so that a final's last card stays in sight."""
    last = overview.round
    if not (last and last.ended_at and _within(BETWEEN_DEALS, last.ended_at)):
        return None
    views = overview.tables_of(last)
    return views[0] if len(views) == 1 and dealt_match(views[0].table) else None


def dealt_match(table: NightTable) -> int | None:
    """The table's latest deal, unless that has no cards to show."""
    deals = NightMatch.objects.filter(table=table).select_related("match").defer("match__deal")
    last = None if table.real_cards else deals.last()
    return last.match_id if last and not last.match.was_entered else None


def _anyone_plays() -> bool:
    return Match.objects.filter(status=Match.Status.LIVE).exists()


def _within(seconds: float, of: datetime) -> bool:
    return wall_time.elapsed(of).total_seconds() < scaled(seconds)
