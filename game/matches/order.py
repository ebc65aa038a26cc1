"""The order in which matches finished, which ratings follow.

Each result is numbered a wide gap after the last. One that is dated back takes a number inside a
gap, so it moves only the few others that were dated into that same gap.
"""

from datetime import datetime

from django.db.models import F, Max

from game.models import Match
from game.runtime import wall_time

GAP = 2**32


def number_after(last: int) -> int:
    return (last // GAP + 1) * GAP


def latest_sequence() -> int:
    return int(Match.objects.aggregate(last=Max("sequence"))["last"] or 0)


def first_since(moment: datetime) -> int:
    """The number of the first match to finish at or after the moment, even if none has yet."""
    since = Match.objects.filter(ended_at__range=wall_time.since(moment), sequence__isnull=False)
    first = since.order_by("ended_at", "sequence").values_list("sequence", flat=True).first()
    return first or number_after(latest_sequence())


def make_room(count: int, before: int | None = None) -> range:
    """Free so many numbers just ahead of the number `before`, or else at the end."""
    last = latest_sequence()
    if before is None or before > last:
        return range(number_after(last), number_after(last) + count * GAP, GAP)
    earlier = Match.objects.filter(sequence__lt=before).aggregate(last=Max("sequence"))["last"] or 0
    # The numbers are unique after every single row, so they move by way of the gap's unused half.
    in_the_way = Match.objects.filter(sequence__gt=earlier, sequence__lt=number_after(earlier))
    if in_the_way.update(sequence=F("sequence") + GAP // 2):
        in_the_way.update(sequence=F("sequence") - GAP // 2 + count)
    return range(earlier + 1, earlier + 1 + count)
