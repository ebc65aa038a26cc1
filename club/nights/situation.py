"""The facts that `next_step` asks about, read from the database as it needs them."""

from datetime import datetime, timedelta
from functools import cached_property

from django.db.models import Max
from django.utils import timezone

from club.nights.attendance import present_at
from club.nights.days import evening_began
from club.nights.final import contenders
from club.nights.models import Night, NightTable, Round
from club.nights.scores import shared_standings_of, what_is_owed
from club.nights.steps import Step, next_step
from club.scoring.ranking import Row, Standings
from club.site.models import Club
from game.matches.timekeeping import clocks_paused
from game.runtime.waits import waits

BETWEEN_ROUNDS = 30  # Seconds.
STANDS_STILL_AFTER = timedelta(hours=12)


class Situation:
    def __init__(self, night: Night) -> None:
        self.night = night

    @cached_property
    def step(self) -> Step:
        return next_step(self)

    @property
    def is_open(self) -> bool:
        return self.night.is_open

    @cached_property
    def round(self) -> Round | None:
        """The latest."""
        return self.night.rounds.last()

    @property
    def playing(self) -> bool:
        return bool(self.round and not self.round.ended_at)

    @cached_property
    def tables_playing(self) -> int:
        return NightTable.objects.filter(round=self.round, done=False).count()

    @property
    def next_round(self) -> int:
        """Its number. A round in which nothing was played is seated afresh."""
        if self.round is None:
            return 1
        return self.round.number + (self.playing or self.round.played)

    @property
    def rounds_remain(self) -> bool:
        return self.next_round <= self.night.rounds_planned

    @property
    def final_is_next(self) -> bool:
        return not (self.playing or self.rounds_remain) and self.next_round == self.night.last_round

    @property
    def final_has_begun(self) -> bool:
        return bool(self.round and self.round.is_final and self.next_round > self.round.number)

    @cached_property
    def standings(self) -> Standings:
        return shared_standings_of(self.night)

    @cached_property
    def contenders(self) -> list[Row]:
        return contenders(self.night, self.standings)

    @property
    def finalists(self) -> list[Row]:
        """Those who would play the final if it started now."""
        return self.contenders[: self.night.final_size]

    @cached_property
    def present_count(self) -> int:
        return present_at(self.night).count()

    @property
    def next_players(self) -> int:
        return len(self.finalists) if self.final_is_next else self.present_count

    @property
    def automatic(self) -> bool:
        """The first round always waits for a tap."""
        return self.night.automatic and self.round is not None

    @property
    def places_in_doubt(self) -> bool:
        return bool(what_is_owed([self.night.pk]))

    @cached_property
    def paused(self) -> bool:
        return clocks_paused()

    @property
    def rested(self) -> bool:
        """The break after the last table, check-in or check-out is over."""
        changes = self.night.attendances.filter(since__lte=timezone.now())
        ended_at = self.round.ended_at if self.round else None
        moments = changes.aggregate(last=Max("since"))["last"], ended_at
        return waits.have_passed(BETWEEN_ROUNDS, max(filter(None, moments)))

    @property
    def had_real_cards(self) -> bool:
        return NightTable.objects.filter(round__night=self.night, real_cards=True).exists()

    @property
    def stands_still(self) -> bool:
        return self.still_since is not None

    @cached_property
    def still_since(self) -> datetime | None:
        """Its last sign of life, if that is long ago. Next week's first check-in is none."""
        long_ago = timezone.now() - STANDS_STILL_AFTER
        if self.night.opened_at >= long_ago:  # Spares a query on every usual night.
            return None
        latest = self.night.rounds.aggregate(Max("ended_at"), Max("tables__idle_since"))
        played_at = max(filter(None, latest.values()), default=None)
        since = played_at or self.night.opened_at
        if since >= long_ago:
            return None
        # A night may be opened in the morning and started in the evening.
        return since if played_at or since < evening_began(Club.load().zone) else None
