"""Settled podiums and ended seasons' champions, and who would move if a change were made."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext

from club.members.models import Player
from club.nights import scores
from club.nights.models import Night
from club.scoring.ranking import PODIUM_PLACES, Standings, Unsettled
from club.standings import seasons
from club.standings.models import Season

Ranks = Mapping[int, int]  # By player.
Honours = dict[Night | Season, Ranks]


class Mover(NamedTuple):
    name: str
    before: int | None
    after: int | None


class Upset(NamedTuple):
    title: str
    is_season: bool
    movers: list[Mover]


class NeedsAgreement(Exception):
    """The change would move someone, so it was not made.

    Submitted again with this `token`, it goes through.
    """

    def __init__(self, upsets: Sequence[Upset], side_effects: Sequence[str], token: str) -> None:
        super().__init__(upsets, side_effects)
        self.upsets, self.side_effects, self.token = upsets, side_effects, token


def awarded(nights: Iterable[Night], of_seasons: Iterable[Season]) -> Honours:
    """The ranks in those of these nights and seasons whose winners have been named."""
    honours: Honours = {}
    for night in nights:
        if not scores.why_unsettled(night):
            honours[night] = night_ranks(night)
    for season in of_seasons:
        if is_awarded(season):
            honours[season] = ranks_in(seasons.standings_of(season))
    return honours


def is_awarded(season: Season) -> bool:
    # Anyone may dispute a deal, so deciding that still asks before it moves a title.
    return seasons.why_unsettled(season) in (None, Unsettled.DISPUTE)


def titles_suspended(season: Season, ranks: Ranks) -> list[str]:
    champions = Player.objects.filter(pk__in=[each for each in ranks if ranks[each] == 1])
    said = gettext("%(name)s would not be champion of “%(season)s” until it is settled again.")
    return [said % {"name": each, "season": season} for each in champions.by_name()]


def night_ranks(night: Night) -> Ranks:
    if not night.is_open and night.placings_revision == night.revision:
        return dict(night.placings.values_list("player", "rank"))
    return ranks_in(scores.standings_of(night))


def ranks_in(standings: Standings) -> Ranks:
    return {row.player: row.rank for row in standings.rows}


def require_agreement(
    before: Honours,
    after: Honours,
    side_effects: Sequence[str],
    agreed: Sequence[str],
    names: Mapping[int, str],
) -> None:
    """Raise NeedsAgreement unless nobody moves, or the person has agreed to just these moves."""
    moves = {event: _moves(event, before[event], after[event]) for event in before.keys() & after}
    events = sorted(filter(moves.get, moves), key=lambda each: (isinstance(each, Season), each.pk))
    if not (events or side_effects):
        return
    facts = [(event.get_absolute_url(), moves[event]) for event in events], side_effects
    if (token := hashlib.sha256(repr(facts).encode()).hexdigest()[:20]) in agreed:
        return
    movers = Player.objects.filter(pk__in=[move[0] for event in events for move in moves[event]])
    names = dict(movers.values_list("pk", "username")) | dict(names)
    upsets = [
        Upset(
            str(event),
            isinstance(event, Season),
            [Mover(names[player], old, new) for player, old, new in moves[event]],
        )
        for event in events
    ]
    raise NeedsAgreement(upsets, side_effects, token)


def _moves(
    event: Night | Season, before: Ranks, after: Ranks
) -> list[tuple[int, int | None, int | None]]:
    places = 1 if isinstance(event, Season) else PODIUM_PLACES
    honoured = {player for ranks in (before, after) for player in ranks if ranks[player] <= places}
    return [
        (player, before.get(player), after.get(player))
        for player in sorted(honoured, key=lambda each: (after.get(each, len(after) + 1), each))
        if before.get(player) != after.get(player)
    ]
