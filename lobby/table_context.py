"""The table at which a match is played, as its page shows it."""

from dataclasses import dataclass, field
from typing import Any

from django.db.models import Q
from django.dispatch import Signal
from django.urls import reverse

from game.models import Match, Seat
from lobby.models import Table
from lobby.waiting_table import WaitingTable

# Sent with `match` and `viewer_id`. An app that has tables of its own answers with TableContext, if
# the match is at one of them.
table_context_wanted = Signal()


@dataclass(frozen=True)
class TableContext:
    place: str  # Such as "Table 3".
    detail: str = ""  # Such as "Round 1 · Deal 2 of 4".
    host: str = ""  # At a casual table, whose name is in `place`.
    live_match: int | None = None
    goes_on: bool = False  # The table is playing, or may deal again.
    keeps_viewer: bool = False  # They are waiting for their next match, here or at another table.
    leave_address: str = ""  # A POST there cancels the match while it waits for a player.
    # What the table is waiting for, and what the viewer can do: shown under the result.
    template: str = ""
    context: dict[str, Any] = field(default_factory=dict)
    topics: list[str] = field(default_factory=list)


def table_context_of(match: Match, viewer_id: int | None, own_seat: Seat | None) -> TableContext:
    for _, answer in table_context_wanted.send(Match, match=match, viewer_id=viewer_id):
        if isinstance(answer, TableContext):
            return answer
    tables = Table.objects.select_related("host", "match").defer("match__deal")
    is_decided = not match.is_live or bool(own_seat and not own_seat.playing)
    first = match.first_at_table or match.pk
    table = tables.filter(Q(match=first) | Q(match__first_at_table=first)).first()
    kind = str(match.get_kind_display())
    if table is None:
        context = _without_table(match, own_seat) if is_decided else {}
        return TableContext(kind, template="lobby/after_no_table.html", context=context)
    waiting = None if table.live_match else WaitingTable.at(table, viewer_id)
    return TableContext(
        place=str(table),
        detail=kind,
        host=table.host.get_username(),
        live_match=table.match_id if table.live_match else None,
        goes_on=True,
        keeps_viewer=bool(waiting and waiting.my_chair),
        leave_address=reverse("leave_table", args=[table.pk]),
        template="lobby/after_casual_match.html",
        context={"waiting": waiting},
        topics=waiting.topics if waiting else [f"table:{table.pk}"] * is_decided,
    )


def _without_table(match: Match, own_seat: Seat | None) -> dict[str, Any]:
    """The context of a match with no table, which only one against the computer never had."""
    levels = [seat.bot for seat in match.seats.all() if seat.bot]
    if len(levels) < match.size - 1:
        return {"table_closed": True}
    return {"level": own_seat and levels[0]}
