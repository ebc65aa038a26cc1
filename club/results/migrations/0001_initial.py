from typing import Any

from django.db import migrations, models


def note_replaced_deals(apps: Any, schema_editor: Any) -> None:
    """A deal remembered only the first match that it replaced. The log has them all."""
    logged = apps.get_model("site", "LoggedAction").objects.filter(message="DEAL_REPLACED")
    numbers = [values["number"] for values in logged.values_list("values", flat=True)]
    for match in apps.get_model("game", "Match").objects.filter(pk__in=numbers):
        apps.get_model("results", "VoidForGood").objects.create(match=match, reason="replaced")
    schema_editor.connection.check_constraints()  # PostgreSQL alters no table with checks pending.


class Migration(migrations.Migration):
    initial = True

    dependencies = [("game", "0005_gaps_in_the_order"), ("site", "0003_known_cards")]

    operations = [
        migrations.CreateModel(
            "VoidForGood",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        choices=[("replaced", "Replaced"), ("merged", "Merged")], max_length=8
                    ),
                ),
                (
                    "match",
                    models.OneToOneField(
                        on_delete=models.CASCADE, related_name="+", to="game.match"
                    ),
                ),
            ],
        ),
        migrations.RunPython(note_replaced_deals),
    ]
