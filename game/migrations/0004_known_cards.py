from typing import Any

from django.db import migrations, models


def show_in_practice(apps: Any, schema_editor: Any) -> None:
    matches = apps.get_model("game", "Match").objects.using(schema_editor.connection.alias)
    matches.filter(kind="practice", status="live").update(known_cards=True)


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0003_first_at_table"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="known_cards",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.RunPython(show_in_practice, migrations.RunPython.noop),
    ]
