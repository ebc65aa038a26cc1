"""All the deals of one table's slip at once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext

from club.members import access
from club.members.models import Player
from club.nights.models import IS_PLAYED
from club.results.change import Change, LogEntry, Reach, Written
from club.results.checks import places_of
from club.results.deals import EnterDeal, stored_table
from club.results.matches import CorrectMatch, places_in
from club.results.nights import CloseTable
from game.runtime.refused import Refused


class SlipDeal(NamedTuple):
    finishing: Mapping[int, int]  # Empty if nothing is written for it.
    seen: str = ""  # The `mark_of` the stored deal that the steward had before her, if any.


def mark_of(places: Mapping[int, int]) -> str:
    return " ".join(f"{player}:{place}" for player, place in sorted(places.items()))


@dataclass
class EnterSlip(Change):
    """Enter the new deals of a slip, and correct the stored ones that the steward has changed.

    One that somebody else entered or changed while she typed is disputed if it differs.
    """

    table_id: int
    deals: Sequence[SlipDeal]
    is_all: bool = False  # The table played no further deal.

    def check(self, by: Player) -> Reach:
        access.require_steward(by)
        table = stored_table(self.table_id)
        played = table.deals.filter(IS_PLAYED).select_related("match")
        self._stored = [deal.match for deal in played]
        self._steps: list[Change] = []
        for number, (finishing, seen) in enumerate(self.deals, 1):
            match = self._stored[number - 1] if number <= len(self._stored) else None
            if len(finishing) == 1:
                said = gettext("Deal %(number)s has only one place.")
                raise Refused("too_few", said % {"number": number})
            if match and match.was_entered and seen and not finishing:
                said = gettext("Deal %(number)s is saved already, so it cannot be left empty.")
                raise Refused("too_few", said % {"number": number})
            if not finishing or (match and mark_of(places_of(finishing)) == seen):
                continue
            if match and seen == mark_of(places_in(match)):
                self._steps.append(CorrectMatch(match.pk, finishing))
            else:
                self._steps.append(EnterDeal(table.pk, number, finishing))
        corrected = [step.match_id for step in self._steps if isinstance(step, CorrectMatch)]
        return Reach(corrected, [table.round.night])

    def write(self, by: Player) -> Written:
        done = [_take(step, by) for step in self._steps]
        table, side_effects = stored_table(self.table_id), []
        awaits_deals = table.slip_missing or not table.done
        if self.is_all and awaits_deals:
            if not done:  # The box is ticked once time is up, and Enter may be meant as "next".
                said = gettext("%(table)s would be closed, though you have typed no deal.")
                side_effects.append(said % {"table": table})
            done.append(_take(CloseTable(self.table_id), by))
        log: list[LogEntry] = [entry for each in done for entry in each.log]
        warnings = [each.said for each in done if each.is_warning]
        said = gettext("%(table)s is saved.") if done else gettext("Nothing was changed.")
        sentences = [*warnings] or [said % {"table": table}]
        if is_partial := awaits_deals and not self.is_all:
            said = gettext("Not every deal has been typed for: %(slips)s.")
            sentences.append(said % {"slips": table})
        return Written(
            log,
            " ".join(sentences),
            bool(warnings) or is_partial,
            seasons={match: season for each in done for match, season in each.seasons.items()},
            reordered_since=min(
                filter(None, (each.reordered_since for each in done)), default=None
            ),
            side_effects=side_effects + [effect for each in done for effect in each.side_effects],
        )


def _take(step: Change, by: Player) -> Written:
    step.check(by)
    return step.write(by)
