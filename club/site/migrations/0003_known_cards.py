from typing import Any

from django.conf import settings
from django.db import migrations, models


def keep_playing_from_memory(apps: Any, schema_editor: Any) -> None:
    """Only a new club starts with it on. One that never saved its settings has no row yet."""
    database = schema_editor.connection.alias
    clubs = apps.get_model("site", "Club").objects.using(database)
    players = apps.get_model(settings.AUTH_USER_MODEL).objects.using(database)
    if not clubs.update(known_cards=False) and players.exists():
        clubs.create(pk=1, known_cards=False)


class Migration(migrations.Migration):
    dependencies = [
        ("site", "0002_sent_form"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="known_cards",
            field=models.BooleanField(default=True, verbose_name="show known cards at the table"),
        ),
        migrations.RunPython(keep_playing_from_memory, migrations.RunPython.noop),
    ]
