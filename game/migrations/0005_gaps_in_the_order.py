from typing import Any

from django.db import migrations, models
from django.db.models import F

GAP = 2**32


def leave_gaps(apps: Any, schema_editor: Any) -> None:
    apps.get_model("game", "Match").objects.update(sequence=F("sequence") * GAP)
    schema_editor.connection.check_constraints()  # PostgreSQL alters no table with checks pending.


class Migration(migrations.Migration):
    dependencies = [("game", "0004_known_cards")]

    operations = [
        migrations.AlterField(
            "match",
            "sequence",
            models.PositiveBigIntegerField(editable=False, null=True, unique=True),
        ),
        migrations.RunPython(leave_gaps),
    ]
