"""Checks that entries and corrections share."""

from collections.abc import Collection, Iterable, Mapping

from django.utils.translation import gettext

from club.members.models import Player
from club.nights.models import Chair, NightTable
from game.matches.entered import places_from
from game.runtime.refused import Refused

Finishing = Mapping[int, int]  # For each player, a lower number finished first. Equal ones share.


def places_of(finishing: Finishing) -> dict[int, int]:
    if len(finishing) < 2:
        raise Refused("too_few", gettext("Tap the names in the order of finishing."))
    return dict(zip(finishing, places_from(list(finishing.values())), strict=True))


def require_not_erased(player_ids: Iterable[int]) -> None:
    if Player.objects.filter(pk__in=list(player_ids), erased=True).exists():
        raise Refused("erased", gettext("That account has been erased."))


def require_seated(table: NightTable, player_ids: Collection[int]) -> None:
    """Refuse anyone who has no chair at the table, and say where they were instead."""
    if not (strangers := set(player_ids) - set(table.chairs.values_list("player", flat=True))):
        return
    player = Player.objects.filter(pk__in=strangers).first()
    elsewhere = Chair.objects.filter(table__round=table.round, player=player).last()
    if player is None:
        cause = gettext("Nothing was saved, because this table's players have changed.")
    elif elsewhere:
        cause = gettext("Nothing was saved, because %(name)s sat at table %(other)s in that round.")
    elif table.round.night.attendances.filter(player=player).exists():
        cause = gettext("Nothing was saved, because %(name)s had no table in that round.")
    else:
        cause = gettext("Nothing was saved, because %(name)s was not at that night.")
    values = {"name": player, "other": elsewhere and elsewhere.table.number}
    raise Refused("not_seated", cause % values)
