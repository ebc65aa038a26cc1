from typing import Any

from django.db import migrations, models


def keep_the_old_rating(apps: Any, schema_editor: Any) -> None:
    """Void and live matches count too, because they may yet be rated."""
    if apps.get_model("game", "Match").objects.filter(kind__in=["rated", "real_cards"]).exists():
        apps.get_model("standings", "MethodChoice").objects.create()


class Migration(migrations.Migration):
    dependencies = [("game", "0001_initial"), ("standings", "0002_leagues")]

    operations = [
        migrations.CreateModel(
            name="MethodChoice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("keeps_old", models.BooleanField(default=True)),
            ],
        ),
        migrations.RunPython(keep_the_old_rating, migrations.RunPython.noop),
    ]
