from collections import Counter, defaultdict
from typing import Any

from django.conf import settings
from django.db import migrations


def withdraw_marks_on_stand_ins(apps: Any, schema_editor: Any) -> None:
    """A review is made again if such a mark may have pushed out one of the player's own."""
    reviews = apps.get_model("review", "Review").objects
    moves = apps.get_model("game", "Move").objects
    by_stand_in = set(
        moves.filter(match__in=reviews.values("pk"), by="stand_in").values_list("match", "number")
    )
    for pk, status, size, marks in reviews.values_list("pk", "status", "match__size", "mistakes"):
        unfair = [mark for mark in marks if (pk, mark["index"] + 1) in by_stand_in]
        of_seat, allowed = Counter(mark["seat"] for mark in marks), 3 if size == 2 else 2
        if status == "done" and any(of_seat[mark["seat"]] >= allowed for mark in unfair):
            reviews.filter(pk=pk).update(status="queued", positions_done=0, chances=[], mistakes=[])
        elif unfair:
            reviews.filter(pk=pk).update(mistakes=[mark for mark in marks if mark not in unfair])


def hand_out_exercises(apps: Any, schema_editor: Any) -> None:
    exercise = apps.get_model("review", "Exercise")
    done = apps.get_model("review", "Review").objects.filter(status="done")
    marks_of = defaultdict(list)
    for match, marks in done.values_list("pk", "mistakes"):
        for mark in marks:
            marks_of[match, mark["seat"]].append(mark)
    seats = apps.get_model("game", "Seat").objects.filter(match__in=done.values("pk"))
    members = seats.filter(player__erased=False).values_list("pk", "match", "number")
    exercise.objects.bulk_create(
        exercise(seat_id=seat, index=mark["index"], cost=mark["cost"])
        for seat, match, number in members
        for mark in marks_of[match, number]
    )
    # PostgreSQL would refuse a later migration's change to a table whose checks are pending.
    schema_editor.connection.check_constraints([exercise._meta.db_table])


class Migration(migrations.Migration):
    dependencies = [
        ("review", "0002_exercise"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RunPython(withdraw_marks_on_stand_ins, migrations.RunPython.noop),
        migrations.RunPython(hand_out_exercises, migrations.RunPython.noop),
    ]
