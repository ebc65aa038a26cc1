from collections import defaultdict
from typing import Any

from django.conf import settings
from django.db import migrations, models


def store_announced_scores(apps: Any, schema_editor: Any) -> None:
    """Score the nights that ended under version 1.0 by its rule, one last time."""
    score = apps.get_model("nights", "AnnouncedScore")
    tables = apps.get_model("nights", "NightTable").objects.filter(round__night__old_scoring=True)
    for table in tables:
        deals: dict[int, dict[int, int]] = defaultdict(dict)
        finished = table.deals.filter(match__status="finished")
        for deal, player, place in finished.values_list(
            "pk", "match__seats__player", "match__seats__place"
        ):
            deals[deal][player] = place
        due = table.deals_planned - table.deals.filter(match__status="void").count()
        vacated = dict(table.chairs.values_list("player", "vacated"))
        for player in set(vacated).union(*deals.values()):
            stayed = table.done and not vacated.get(player)
            if own := [deal for deal in deals.values() if player in deal]:
                earned = sum(_points(deal[player], list(deal.values())) for deal in own)
                out_of = len(deals) if stayed else max(len(deals), due)
            elif stayed and not deals:
                earned, out_of = 6, 1
            else:
                continue
            score.objects.create(
                table=table, player_id=player, earned=earned, out_of=out_of, deals=len(deals)
            )
    schema_editor.connection.check_constraints()  # PostgreSQL alters no table with checks pending.


def _points(place: int, places: list[int]) -> int:
    halves = 2 * sum(other > place for other in places) + places.count(place) - 1
    return 12 * halves // (2 * (len(places) - 1))


class Migration(migrations.Migration):
    dependencies = [
        ("nights", "0002_real_cards_and_final"),
        ("standings", "0003_method_choice"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            "night",
            "season",
            models.ForeignKey(
                null=True, on_delete=models.SET_NULL, related_name="nights", to="standings.season"
            ),
        ),
        migrations.AddField("night", "kept_out", models.BooleanField(default=False)),
        migrations.AddField("night", "revision", models.PositiveIntegerField(default=1)),
        migrations.AddField("night", "placings_revision", models.PositiveIntegerField(default=0)),
        migrations.AddField("nighttable", "cut", models.BooleanField(default=False)),
        migrations.AddField("nighttable", "slip_missing", models.BooleanField(default=False)),
        migrations.AddField("chair", "leaves_after", models.PositiveSmallIntegerField(null=True)),
        migrations.CreateModel(
            "AnnouncedScore",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("earned", models.PositiveSmallIntegerField()),
                ("out_of", models.PositiveSmallIntegerField()),
                ("deals", models.PositiveSmallIntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=models.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=models.CASCADE, related_name="+", to="nights.nighttable"
                    ),
                ),
            ],
        ),
        migrations.RunPython(store_announced_scores),
        migrations.RemoveField("night", "old_scoring"),
    ]
