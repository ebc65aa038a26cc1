"""What each scene holds. A part is read only if the scene's template asks for it."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from club.members.models import Player, name_order
from club.members.names import sort_key
from club.nights.history import deals_at
from club.nights.models import Night
from club.nights.overview import Overview
from club.nights.steps import Step
from club.nights.table_views import Sitter, TableView
from club.scoring.ranking import Row
from club.wall import scenes
from club.wall.miniatures import Miniature, miniatures_of
from club.wall.scenes import Scene
from game.matches.timekeeping import clocks_paused
from game.models import Match
from game.runtime.presence import presence
from game.runtime.waits import scaled

SECONDS_A_PAGE = 10.0
NAMES_A_PAGE = 68  # So that 200 take three pages, which is as long as the seating shows.
STANDINGS_A_PAGE = 24
TABLES_A_PAGE = 16
ROOMY_TABLES = 6  # So few are drawn with their piles and known cards, beside the leaders.
LEADERS = 8

Item = TypeVar("Item")


@dataclass(frozen=True)
class Page(Generic[Item]):
    items: Sequence[Item]
    number: int  # From 1.
    pages: int
    size: int  # Of the fullest page. All are laid out for it, so that turning moves nothing.


def page_of(items: Sequence[Item], most: int, since: float = 0) -> Page[Item]:
    """The time picks the page, so all walls show the same one and share the work."""
    pages = max(1, math.ceil(len(items) / most))
    size = math.ceil(len(items) / pages)
    index = int((time.time() - since) / scaled(SECONDS_A_PAGE)) % pages
    return Page(items[index * size : (index + 1) * size], index + 1, pages, size)


class SitterScore(NamedTuple):
    sitter: Sitter
    points: float | None  # In this round, or in the final.
    by_deal: list[int | None]


class SmallTable(NamedTuple):
    view: TableView | None  # None for a casual match.
    miniature: Miniature | None  # None while no cards are dealt.
    scores: list[SitterScore]


class Stage:
    """What the wall shows. It is made for nobody in particular, because the whole room sees it."""

    def __init__(self) -> None:
        night = Night.tonight()
        self.overview = Overview(night) if night else None
        if self.overview and self.overview.step == Step.LEFT_OPEN:  # That is an earlier evening.
            self.overview = None
        self.choice = scenes.pinned(self.overview) or scenes.automatic(self.overview)
        self.scene = self.choice.scene
        self.paused = clocks_paused()
        self._views = self.overview.tables if self.overview else []

    @property
    def template(self) -> str:
        return f"wall/scenes/{self.scene}.html"

    @property
    def checks_in(self) -> bool:
        return bool(self.overview and self.overview.night.is_open)

    @property
    def is_casual(self) -> bool:
        """Whether the scene is about casual play, and so has the club's leaders beside it."""
        if self.scene == Scene.TABLE:
            return not self.choice.night_table
        if self.scene == Scene.PLAY:
            return not self._views
        return self.scene == Scene.ARRIVING and not self.checks_in

    @cached_property
    def parts(self) -> list[str]:
        """What stands beside the scene."""
        if self.is_casual:
            return ["leaders", "code"] if self.match else ["leaders", "code", "results"]
        if view := self.choice.night_table:
            return ["points"] if view.table.round.is_final else ["points", "code"]
        if self.scene == Scene.PLAY and self.is_roomy and self._rows:
            return ["points", "code"]
        return ["code"] if self.scene == Scene.ARRIVING else []

    @cached_property
    def page(self) -> Page[str] | Page[Row] | Page[SmallTable] | Page[tuple[str, int]] | None:
        match self.scene:
            case Scene.ARRIVING:
                return page_of(self._who_is_here(), NAMES_A_PAGE)
            case Scene.SEATING if self.seats_by_name:
                chairs = [(s.name, view.table.number) for view in self._views for s in view.sitters]
                return page_of(sorted(chairs, key=lambda each: sort_key(each[0])), NAMES_A_PAGE)
            case Scene.SEATING:
                seated = [
                    [SitterScore(each, None, []) for each in view.sitters] for view in self._views
                ]
                tables = zip(self._views, seated, strict=True)
                return page_of([SmallTable(view, None, s) for view, s in tables], TABLES_A_PAGE)
            case Scene.PLAY:
                return self._tables_at_play()
            case Scene.STANDINGS:
                # A break may be too short for every page, so it begins with the leaders.
                ended_at = self.overview and self.overview.round and self.overview.round.ended_at
                since = ended_at.timestamp() if ended_at else 0
                return page_of(self._rows, STANDINGS_A_PAGE, since)
        return None

    @property
    def seats_by_name(self) -> bool:
        """Everyone's table by name, which is found sooner when there are more tables than fit."""
        return len(self._views) > TABLES_A_PAGE

    @property
    def is_roomy(self) -> bool:
        return bool(self.page and self.page.size <= ROOMY_TABLES)

    @property
    def is_timed(self) -> bool:
        """Whether the next few seconds may change it, with no news of that."""
        lingers = bool(self.choice.night_table and not self._views)
        return lingers or self.scene == Scene.SEATING or bool(self.page and self.page.pages > 1)

    @cached_property
    def match(self) -> int | None:
        """The one that the table's own drawing shows."""
        if view := self.choice.night_table:
            return scenes.dealt_match(view.table)
        return self.choice.casual_table.match_id if self.choice.casual_table else None

    @property
    def scoresheet(self) -> SmallTable | None:
        """The featured table, when it has no cards to show."""
        if self.match or not (view := self.choice.night_table):
            return None
        deals = [
            {} if deal.is_void else {each.name: each.points for each in deal.placings}
            for deal in deals_at([view.table])[view.table.pk]
        ]
        scores = [SitterScore(s, None, [deal.get(s.name) for deal in deals]) for s in view.sitters]
        return SmallTable(view, None, scores)

    @property
    def leaders(self) -> list[Row]:
        return self._rows[:LEADERS]

    @property
    def featured_points(self) -> list[tuple[str, Row | None]]:
        """The featured table's players, best first. Before their first deal they have no row."""
        sitters = self.choice.night_table.sitters if self.choice.night_table else []
        rows = [(each.name, self._row_of.get(each.player_id)) for each in sitters]
        return sorted(rows, key=lambda each: each[1].rank if each[1] else math.inf)

    @cached_property
    def _rows(self) -> list[Row]:
        return self.overview.standings.rows if self.overview else []

    @cached_property
    def _row_of(self) -> dict[int, Row]:
        return {row.player: row for row in self._rows}

    def _who_is_here(self) -> list[str]:
        if self.overview and self.checks_in:
            return [each.player.username for each in self.overview.present]
        online = Player.objects.filter(pk__in=presence.online).order_by(*name_order())
        return list(online.values_list("username", flat=True))

    def _tables_at_play(self) -> Page[SmallTable]:
        if self._views:
            page = page_of(self._views, TABLES_A_PAGE)
            dealt = miniatures_of([view.live_match for view in page.items if view.live_match])
            tables = [
                SmallTable(view, dealt.get(view.live_match or 0), self._scores_at(view))
                for view in page.items
            ]
            return Page(tables, page.number, page.pages, page.size)
        live = Match.objects.filter(status=Match.Status.LIVE).order_by("pk")
        ids = page_of(list(live.values_list("pk", flat=True)), ROOMY_TABLES)
        tables = [SmallTable(None, each, []) for each in miniatures_of(ids.items).values()]
        return Page(tables, ids.number, ids.pages, ids.size)

    def _scores_at(self, view: TableView) -> list[SitterScore]:
        current = self.overview and self.overview.round

        def points_of(sitter: Sitter) -> float | None:
            if not (current and (row := self._row_of.get(sitter.player_id))):
                return None
            if current.is_final:
                return row.final_points
            score = next(iter(row.scores[current.number - 1 :]), None)
            return score.points if score else None

        return [SitterScore(each, points_of(each), []) for each in view.sitters]
