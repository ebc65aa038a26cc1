"""A night's table, as the table page shows it, and whom a night has plans for."""

from django.utils.translation import gettext as _

from club.nights.attendance import present_ids
from club.nights.models import IS_PLAYED, Night, NightMatch, NightTable
from club.nights.overview import Overview
from club.nights.table_views import views_of
from game.models import Match
from lobby.invitations import Availability
from lobby.table_context import TableContext


def table_context_of(match: Match, viewer_id: int | None) -> TableContext | None:
    deal = NightMatch.objects.select_related("table__round__night").filter(match=match).first()
    if deal is None:
        return None
    table = deal.table
    earlier = table.deals.filter(IS_PLAYED, pk__lt=deal.pk).count()
    place, detail = table.heading(earlier + 1)
    if match.is_live:  # Every phone asks at each deal, so nothing more is read until it is over.
        return TableContext(place, detail)
    overview = Overview(table.round.night, viewer_id)
    [view] = views_of(overview.night, [table])
    topics = ["clocks", "night" if table.done else f"night-table:{table.pk}"]
    return TableContext(
        place,
        detail,
        live_match=view.live_match,
        goes_on=not table.done,
        keeps_viewer=overview.night.is_open and bool(overview.mine and overview.mine.is_present),
        template="nights/after_match.html",
        context={
            "overview": overview,
            "view": view,
            # The steward may have sent the viewer to another table, or to real cards.
            "rearranged": table.real_cards or match.status == Match.Status.ABORTED,
            "sits_here": any(sitter.player_id == viewer_id for sitter in view.sitters),
        },
        topics=topics if overview.night.is_open or overview.night == Night.tonight() else [],
    )


def availability_of(player_id: int) -> Availability | None:
    night = Night.current()
    if night is None or not present_ids(night, among=[player_id]):
        return None
    if NightTable.objects.filter(done=False, chairs__player=player_id).exists():
        return Availability(
            own_excuse=_("You have a table at the club night. Try again after the round."),
            excuse=_("That member has a table at the club night. Try again after the round."),
        )
    if night.rounds.filter(number=night.last_round).exists():
        return None
    return Availability(
        _("You are checked in. A round that starts meanwhile waits three minutes for you at most.")
    )
